//! How far a lower-priority observer reaches.

use crate::rig::*;

tree! { struct Alert(bb: &mut Board<Memory>, log: &mut Log) { selector { #[when(bb.a, abort = both)] Hold("high")(log), false } } }

/// Each test puts `Alert` in a branch above `low`, and makes its observer rise.
macro_rules! rises {
    ($trace:literal: $($name:ident |$bb:ident, $log:ident| { $($branch:tt)* })*) => {$(
        #[test]
        fn $name() {
            let mut rig = rig! { |$bb, $log| selector { $($branch)*, Hold("low")($log) } };
            assert_eq!(rig.tick(0), "start low");
            assert_eq!(rig.set(Memory::A, true).tick(0), $trace);
        }
    )*};
}

rises! { "abort low, start high":
    it_passes_a_subtree_call |bb, log| { Alert(bb, log) }
    it_passes_a_selector |bb, log| { selector { false, Alert(bb, log) } }
    it_passes_a_guard |bb, log| { #[when(!bb.b)] Alert(bb, log) }
    it_passes_a_service |bb, log| { #[service((), every = 1s)] Alert(bb, log) }
    it_passes_the_first_step_of_a_sequence |bb, log| { sequence { Alert(bb, log), true } }
    it_passes_a_cooldown |bb, log| { #[cooldown(1s, after = success)] Alert(bb, log) }
}

rises! { "":
    a_later_step_ends_it |bb, log| { sequence { true, Alert(bb, log) } }
    a_lane_ends_it |bb, log| { parallel { Alert(bb, log) } }
    a_scope_ends_it |bb, log| { #[scope] Alert(bb, log) }
    a_chance_ends_it |bb, log| { #[chance(1)] Alert(bb, log) }
    a_loop_ends_it |bb, log| { #[repeat(2)] Alert(bb, log) }
    a_time_limit_ends_it |bb, log| { #[time_limit(1s)] Alert(bb, log) }
    a_forced_result_ends_it |bb, log| { #[force_failure] Alert(bb, log) }
    a_match_ends_it |bb, log| { match bb.b { true => true, false => Alert(bb, log) } }
    a_random_choice_ends_it |bb, log| { random { Alert(bb, log) } }
    a_scored_choice_ends_it |bb, log| { utility { #[score(1)] Alert(bb, log) } }
}

#[test]
fn a_later_step_is_never_preempted_by_an_earlier_one() {
    let mut rig = rig! { |bb, log| sequence { selector { Alert(bb, log), true }, Hold("later")(log) } };
    assert_eq!(rig.tick(0), "start later");
    assert_eq!(rig.set(Memory::A, true).tick(0), "");
}

#[test]
fn past_its_first_step_a_sequences_observers_forget_what_they_saw() {
    let mut rig = rig! { |bb, log|
        selector { sequence { selector { Alert(bb, log), true }, #[invert] wait(1s) }, Hold("low")(log) }
    };
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::A, true).ticks([1000, 0]), ["start low", ""]);
}

#[test]
fn an_observer_does_not_look_below_a_service() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a, abort = both)] #[service(bb.b = true, every = 1s)] #[when(bb.b)] Hold("high")(log), idle }
    };
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::A, true).tick(0), "start high");
}
