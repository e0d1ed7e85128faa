//! The abort modes, and when an observer rises.

use crate::rig::*;

macro_rules! modes {
    ($($name:ident: ($($mode:tt)*) falls $fall:literal, rises $rise:literal;)*) => {$(
        #[test]
        fn $name() {
            let mut rig = rig! { |bb, log| selector { #[when(bb.a $($mode)*)] Hold("high")(log), Hold("low")(log) } };
            let mut other = rig.seeded(0);
            assert_eq!(rig.set(Memory::A, true).tick(0), "start high");
            assert_eq!(rig.set(Memory::A, false).tick(0), $fall);
            assert_eq!(other.tick(0), "start low");
            assert_eq!(other.set(Memory::A, true).tick(0), $rise);
        }
    )*};
}

modes! {
    a_guard_without_a_mode_is_checked_on_entry_only: () falls "", rises "";
    abort_none_is_checked_on_entry_only: (, abort = none) falls "", rises "";
    abort_self_aborts_its_own_branch: (, abort = self) falls "abort high, start low", rises "";
    abort_lower_priority_aborts_a_later_branch: (, abort = lower_priority) falls "", rises "abort low, start high";
    abort_both_does_both: (, abort = both, notify = result) falls "abort high, start low", rises "abort low, start high";
}

#[test]
fn no_condition_is_evaluated_below_a_false_one() {
    let mut rig = rig! { |bb, log|
        selector {
            #[when(bb.target.is_some(), abort = both)]
            #[when(bb.target.unwrap() > bb.n, abort = both)]
            Hold("high")(log),
            idle,
        }
    };
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "");
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "start high");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "abort high");
}

#[test]
fn an_observer_waits_for_the_guards_above_and_below_it() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a)] #[when(bb.b, abort = both)] #[when(bb.c)] Hold("high")(log), Hold("low")(log) }
    };
    assert_eq!(rig.tick(0), "start low");
    let keys = [Memory::A, Memory::B, Memory::C];
    for last in 0..3 {
        let mut rig = rig.seeded(0);
        rig.tick(0);
        assert_eq!(rig.set(keys[(last + 1) % 3], true).set(keys[(last + 2) % 3], true).tick(0), "");
        assert_eq!(rig.set(keys[last], true).tick(0), "abort low, start high");
    }
}

#[test]
fn preemption_enters_the_selectors_child_from_its_top() {
    let mut rig = rig! { |bb, log|
        selector {
            #[service(Span("s")(log), every = 1s)]
            selector { log.fail("first"), #[when(bb.a, abort = both)] Hold("high")(log) },
            Hold("low")(log),
        }
    };
    assert_eq!(rig.tick(0), "enter s, first, exit s, start low");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort low, enter s, first, start high");
}

#[test]
fn after_a_failed_preemption_the_selector_goes_on_to_the_next_child() {
    let mut rig = rig! { |bb, log|
        selector { log.fail("before"), #[when(bb.a, abort = both)] log.fail("high"), log.fail("next"), Hold("low")(log) }
    };
    assert_eq!(rig.tick(0), "before, next, start low");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort low, high, next, start low");
}

#[test]
fn a_branch_that_failed_does_not_preempt_until_it_falls_and_rises() {
    let mut rig = rig! { |bb, log| selector { #[when(bb.n > 0, abort = both)] log.fail("high"), idle } };
    assert_eq!(rig.set(Memory::N, 1).tick(0), "high");
    assert_eq!(rig.set(Memory::N, 2).tick(0), "");
    assert_eq!(rig.set(Memory::N, 0).tick(0), "");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "high");
}

#[test]
fn a_branch_that_failed_after_its_guard_fell_rises_again() {
    let mut rig =
        rig! { |bb, log| selector { #[when(bb.a, abort = lower_priority)] #[invert] Work("high", 3)(log), idle } };
    assert_eq!(rig.set(Memory::A, true).tick(0), "tick high");
    assert_eq!(rig.set(Memory::A, false).ticks([0, 0]), ["tick high", "tick high"]);
    assert_eq!(rig.set(Memory::A, true).tick(0), "tick high");
}

#[test]
fn the_observer_nearest_the_top_of_the_source_wins() {
    let mut rig = rig! { |bb, log|
        selector {
            #[when(bb.a, abort = both)] Hold("outer")(log),
            selector { #[when(bb.a, abort = both)] Hold("inner")(log), #[when(!bb.a, abort = self)] Hold("low")(log), log.say("never") },
        }
    };
    assert_eq!(rig.tick(0), "start low");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort low, start outer");
}

#[test]
fn a_fall_and_a_rise_between_two_ticks_are_not_seen() {
    let mut rig = rig! { |bb, log| #[when(bb.a, abort = self)] Hold("a")(log) };
    assert_eq!(rig.set(Memory::A, true).tick(0), "start a");
    assert_eq!(rig.set(Memory::A, false).set(Memory::A, true).tick(0), "");
}
