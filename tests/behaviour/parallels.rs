//! `simple_parallel`, `parallel` and `race`.

use crate::rig::*;

#[test]
fn the_background_goes_round_whatever_its_result_and_the_result_is_mains() {
    let mut rig = rig! { |bb, log| simple_parallel { Work("main", 3)(log), log.fail("back") } };
    assert_eq!(rig.ticks([0, 0, 0]), ["tick main, back", "tick main, back", "tick main, Success"]);
}

#[test]
fn an_immediate_finish_aborts_the_background() {
    let mut rig = rig! { |bb, log| simple_parallel(finish = immediate) { #[invert] wait(1s), Hold("back")(log) } };
    assert_eq!(rig.ticks([0, 1000]), ["start back", "abort back, Failure"]);
}

#[test]
fn a_delayed_finish_lets_the_current_round_end() {
    let mut rig = rig! { |bb, log| simple_parallel(finish = delayed) { #[invert] wait(1s), Work("back", 3)(log) } };
    assert_eq!(rig.ticks([0, 1000, 0]), ["tick back", "tick back", "tick back, Failure"]);
}

#[test]
fn a_delayed_finish_runs_one_round_if_main_succeeded_before_any_began() {
    let mut rig = rig! { |bb, log| simple_parallel(finish = delayed) { bb.a, log.fail("back") } };
    assert_eq!(rig.tick(0), "Failure");
    assert_eq!(rig.set(Memory::A, true).tick(0), "back, Success");
}

#[test]
fn a_parallel_runs_all_lanes_in_order_each_once() {
    let mut rig = rig! { |bb, log| parallel { Work("a", 2)(log), log.say("b"), Work("c", 3)(log) } };
    assert_eq!(rig.ticks([0, 0, 0]), ["tick a, b, tick c", "tick a, tick c", "tick c, Success"]);
}

#[test]
fn the_first_failure_aborts_the_other_lanes_last_lane_first() {
    let mut rig = rig! { |bb, log| parallel { Hold("a")(log), #[invert] wait(1s), Hold("c")(log) } };
    assert_eq!(rig.ticks([0, 1000]), ["start a, start c", "abort c, abort a, Failure"]);
}

#[test]
fn a_parallel_succeeds_once_enough_lanes_have() {
    let mut rig = rig! { |bb, log| parallel(need = 2) { false, wait(1s), Hold("c")(log), wait(2s) } };
    assert_eq!(rig.ticks([0, 1000, 1000]), ["start c", "", "abort c, Success"]);
}

#[test]
fn a_parallel_fails_once_enough_is_impossible() {
    let mut rig = rig! { |bb, log| parallel(need = 2) { false, Hold("b")(log), #[invert] wait(1s) } };
    assert_eq!(rig.ticks([0, 1000]), ["start b", "abort b, Failure"]);
}

#[test]
fn a_result_is_given_when_every_lane_has_stopped() {
    let mut rig = rig! { |bb, log| race { wait(1s), Slow::new("b")(log, bb.done) } };
    assert_eq!(rig.ticks([0, 1000, 0]), ["tick b", "abort b", ""]);
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish b, Success");
}

#[test]
fn the_first_lane_to_finish_decides_a_race() {
    let mut rig = rig! { |bb, log| race { Hold("a")(log), #[invert] until(bb.a), wait(1s) } };
    assert_eq!(rig.ticks([0, 1000]), ["start a", "abort a, Success"]);
    assert_eq!(rig.tick(0), "start a");
    assert_eq!(rig.set(Memory::A, true).tick(1000), "abort a, Failure");
}

#[test]
fn a_write_is_seen_by_later_lanes_at_once_and_by_earlier_ones_on_the_next_tick() {
    let mut rig = rig! { |bb, log|
        parallel {
            sequence { until(bb.a), log.say("earlier") },
            sequence { wait(1s), bb.a = true },
            sequence { until(bb.a), log.say("later") },
        }
    };
    assert_eq!(rig.ticks([0, 1000, 0]), ["", "later", "earlier, Success"]);
}

#[test]
fn a_parallel_has_not_finished_while_a_lane_winds_down() {
    let mut rig = rig! { |bb, log|
        #[when(!bb.a, abort = self)]
        race { Slow::new("a")(log, bb.done), bb.a = true }
    };
    assert_eq!(rig.ticks([0, 0]), ["tick a, abort a", ""]);
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish a, Failure");
}
