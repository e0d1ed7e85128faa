//! `notify = value`, bindings and `#[carry_on]`.

use crate::rig::*;

#[test]
fn another_value_restarts_a_branch_that_aborts_itself() {
    let mut rig = rig! { |bb, log| #[when(bb.n < 9, abort = self, notify = value)] Hold("a")(log) };
    assert_eq!(rig.tick(0), "start a");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "abort a, start a");
    assert_eq!(rig.set(Memory::N, 9).tick(0), "abort a, Failure");
}

#[test]
fn another_value_preempts_a_lower_priority() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.n < 9, abort = lower_priority, notify = value)] log.fail(bb.n), idle }
    };
    assert_eq!(rig.ticks([0, 0]), ["0", ""]);
    assert_eq!(rig.set(Memory::N, 1).ticks([0, 0]), ["1", ""]);
    assert_eq!(rig.set(Memory::N, 9).tick(0), "");
}

#[test]
fn an_equal_value_a_round_trip_and_nan_to_nan_are_no_change() {
    let mut rig = rig! { |bb, log| #[when(bb.x != 7.0, abort = self, notify = value)] Hold("a")(log) };
    assert_eq!(rig.tick(0), "start a");
    *rig.bb.get_mut(Memory::X) = 0.0;
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::X, 1.0).set(Memory::X, 0.0).tick(0), "");
    assert_eq!(rig.set(Memory::X, f32::NAN).tick(0), "abort a, start a");
    assert_eq!(rig.set(Memory::X, f32::NAN).tick(0), "");
    assert_eq!(rig.set(Memory::X, 1.0).tick(0), "abort a, start a");
}

#[test]
fn every_key_that_the_condition_names_is_compared_and_no_other() {
    let mut rig = rig! { |bb, log| #[when(!bb.a || bb.n > 0, abort = self, notify = value)] Hold("a")(log) };
    assert_eq!(rig.tick(0), "start a");
    assert_eq!(rig.set(Memory::B, true).tick(0), "");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "abort a, start a");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort a, start a");
}

#[test]
fn a_binding_that_is_checked_once_keeps_its_value() {
    let mut rig = rig! { |bb, log| #[when(let Some(target) = bb.target)] Track(target, log) };
    assert_eq!(rig.tick(0), "Failure");
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "track 1");
}

#[test]
fn a_watched_binding_follows_the_key_and_lasts_into_the_abort_hook() {
    let mut rig = rig! { |bb, log| #[when(let Some(target) = bb.target, abort = self)] Track(target, log) };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "track 2");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "lose 2, Failure");
}

#[test]
fn a_restart_aborts_with_the_old_value_and_starts_with_the_new() {
    let mut rig =
        rig! { |bb, log| #[when(let Some(target) = bb.target, abort = self, notify = value)] Track(target, log) };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "lose 1, track 2");
}

#[test]
fn a_filter_and_a_guard_below_can_use_the_binding() {
    let mut rig = rig! { |bb, log|
        selector {
            #[when(let Some(target) = bb.target && target > bb.n, abort = both)]
            #[when(target < 5, abort = self)]
            Track(target, log),
            idle,
        }
    };
    assert_eq!(rig.set(Memory::TARGET, Some(0)).tick(0), "");
    assert_eq!(rig.set(Memory::TARGET, Some(5)).tick(0), "");
    assert_eq!(rig.set(Memory::TARGET, Some(4)).tick(0), "track 4");
    assert_eq!(rig.set(Memory::TARGET, Some(6)).tick(0), "lose 6");
    assert_eq!(rig.set(Memory::TARGET, Some(3)).tick(0), "track 3");
    assert_eq!(rig.set(Memory::N, 3).tick(0), "lose 3");
}

#[test]
fn a_binding_can_be_a_reference_to_a_value_that_is_not_copy() {
    #[derive(Blackboard)]
    struct Names {
        name: Option<String>,
    }
    tree! {
        struct Greeter(bb: &mut Board<Names>, log: &mut Log) {
            #[when(let Some(name) = &bb.name)]
            sequence { bb.name = None, log.say(name), log.say(name.len()) }
        }
    }
    let (mut bb, mut log) = (Board::new(Names { name: Some("wolf".into()) }), Log::default());
    Greeter::new().tick(ms(0), &mut bb, &mut log);
    assert_eq!(log.take(), "wolf, 4");
}

#[test]
fn a_task_that_carries_on_is_not_restarted_and_sees_the_new_value() {
    let mut rig = rig! { |bb, log|
        #[when(let Some(target) = bb.target, abort = self, notify = value)]
        selector { #[when(target == 9)] log.say("special"), #[carry_on] Track(target, log) }
    };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "track 2");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "lose 2, Failure");
}

#[test]
fn a_task_does_not_carry_on_if_the_new_value_leads_elsewhere() {
    let mut rig = rig! { |bb, log|
        #[when(let Some(target) = bb.target, abort = self, notify = value)]
        selector { #[when(target == 9)] log.say("special"), #[when(target != 5)] #[carry_on] Track(target, log) }
    };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(9)).tick(0), "lose 1, special, Success");
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(5)).tick(0), "lose 1, Failure");
}

#[test]
fn deciding_whether_to_carry_on_evaluates_no_condition_below_a_false_one() {
    let mut rig = rig! { |bb, log|
        #[when(bb.n < 9, abort = self, notify = value)]
        #[when(bb.n < 2)]
        #[when([true, true][usize::from(bb.n)])]
        #[carry_on]
        Hold("a")(log)
    };
    assert_eq!([0, 1, 2].map(|n| rig.set(Memory::N, n).tick(0)), ["start a", "", "abort a, Failure"]);
}

#[test]
fn a_task_does_not_carry_on_if_a_restart_would_run_another_first() {
    let mut rig = rig! { |bb, log|
        #[when(bb.n < 9, abort = self, notify = value)]
        sequence { log.say("aim"), #[carry_on] Hold("a")(log) }
    };
    assert_eq!(rig.tick(0), "aim, start a");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "abort a, aim, start a");
}
