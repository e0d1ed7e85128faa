//! Leaves, `sequence`, `selector`, `utility`, and the order of attributes.

use crate::rig::*;

#[test]
fn a_sequence_runs_its_children_in_order_until_one_fails() {
    let mut rig = rig! { |bb, log| sequence { log.say("a"), Work("b", 2)(log), bb.a, log.say("c") } };
    assert_eq!(rig.ticks([0, 0]), ["a, tick b", "tick b, Failure"]);
    assert_eq!(rig.set(Memory::A, true).ticks([0, 0]), ["a, tick b", "tick b, c, Success"]);
}

#[test]
fn a_selector_runs_its_children_in_order_until_one_succeeds() {
    let mut rig = rig! { |bb, log| selector { log.fail("a"), #[invert] Work("b", 2)(log), bb.a, log.fail("c") } };
    assert_eq!(rig.ticks([0, 0]), ["a, tick b", "tick b, c, Failure"]);
    assert_eq!(rig.set(Memory::A, true).ticks([0, 0]), ["a, tick b", "tick b, Success"]);
}

#[test]
fn a_leaf_gives_a_status_a_bool_a_unit_an_option_or_a_result() {
    let mut rig = rig! { |bb, log|
        sequence {
            Status::Success, true, (), Some(()), Ok::<(), u8>(()),
            log.say("all succeeded"),
            selector { Status::Failure, false, None::<()>, Err::<(), _>("jammed") },
        }
    };
    assert_eq!(rig.tick(0), "all succeeded, Failure");
}

#[test]
fn an_expression_is_evaluated_on_each_tick_until_it_is_not_running() {
    let mut rig =
        rig! { |bb, log| { bb.n += 1; log.say(bb.n); if bb.n < 3 { Status::Running } else { Status::Success } } };
    assert_eq!(rig.ticks([0, 0, 0]), ["1", "2", "3, Success"]);
}

#[test]
fn a_question_mark_fails_its_leaf() {
    let mut rig = rig! { |bb, log| selector { { let target = bb.target?; log.say(target) }, log.say("none") } };
    assert_eq!(rig.tick(0), "none, Success");
    assert_eq!(rig.set(Memory::TARGET, Some(4)).tick(0), "4, Success");
}

#[test]
fn the_top_attribute_is_outermost() {
    assert_eq!(rig! { |bb, log| #[force_success] #[when(bb.a)] idle }.tick(0), "Success");
    assert_eq!(rig! { |bb, log| #[when(bb.a)] #[force_success] idle }.tick(0), "Failure");
}

#[test]
fn invert_and_force_change_a_result_and_let_running_through() {
    let mut rig = rig! { |bb, log| #[invert] sequence { wait(1s), bb.a } };
    assert_eq!(rig.ticks([0, 1000]), ["", "Success"]);
    assert_eq!(rig.set(Memory::A, true).ticks([0, 1000]), ["", "Failure"]);
    assert_eq!(rig! { |bb, log| #[force_failure] wait(1s) }.ticks([0, 1000]), ["", "Failure"]);
    assert_eq!(rig! { |bb, log| #[force_success] #[invert] wait(1s) }.ticks([0, 1000]), ["", "Success"]);
}

#[test]
fn utility_tries_children_from_the_highest_score_down() {
    let mut rig = rig! { |bb, log|
        utility { #[score(1)] log.say("low"), #[score(bb.x)] log.fail("keyed"), #[score(2.5)] log.fail("high") }
    };
    assert_eq!(rig.set(Memory::X, 9.0).tick(0), "keyed, high, low, Success");
    assert_eq!(rig.set(Memory::X, 0.5).tick(0), "high, low, Success");
}

#[test]
fn the_earlier_child_wins_a_tie_of_scores() {
    let mut rig = rig! { |bb, log|
        utility { #[score(1)] log.fail("a"), #[score(2)] log.fail("b"), #[score(1)] log.fail("c"), #[score(2)] log.fail("d") }
    };
    assert_eq!(rig.tick(0), "b, d, a, c, Failure");
}

#[test]
fn scores_are_read_on_entry() {
    let mut rig = rig! { |bb, log|
        utility { #[score(bb.n)] log.fail("a"), #[score(5)] #[invert] Work("b", 2)(log), #[score(3)] log.fail("c") }
    };
    assert_eq!(rig.tick(0), "tick b");
    assert_eq!(rig.set(Memory::N, 9).tick(0), "tick b, c, a, Failure");
}

#[test]
fn a_node_that_is_configured_out_is_not_there() {
    let mut rig = rig! { |bb, log| sequence { #[cfg(any())] missing(), #[cfg(test)] log.say("kept") } };
    assert_eq!(rig.tick(0), "kept, Success");
}
