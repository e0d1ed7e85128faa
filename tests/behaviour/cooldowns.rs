//! `cooldown`.

use crate::rig::*;

#[test]
fn a_cooldown_starts_when_its_node_is_left() {
    let mut rig = rig! { |bb, log| #[cooldown(1s)] wait(5s) };
    assert_eq!(rig.ticks([0, 5000, 999, 1]), ["", "Success", "Failure", ""]);
}

#[test]
fn a_failure_or_an_abort_starts_it_too() {
    let mut rig = rig! { |bb, log| #[cooldown(1s)] log.fail("a") };
    assert_eq!(rig.ticks([0, 999, 1]), ["a, Failure", "Failure", "a, Failure"]);

    let mut rig = rig! { |bb, log| #[time_limit(1s)] #[cooldown(1s)] Hold("a")(log) };
    assert_eq!(rig.ticks([0, 1000, 999, 1]), ["start a", "abort a, Failure", "Failure", "start a"]);
}

#[test]
fn it_does_not_start_if_no_task_did() {
    let mut rig = rig! { |bb, log| #[cooldown(1s)] #[when(bb.a)] log.say("a") };
    assert_eq!(rig.tick(0), "Failure");
    assert_eq!(rig.set(Memory::A, true).tick(0), "a, Success");
}

#[test]
fn after_success_only_a_success_starts_it() {
    let mut rig = rig! { |bb, log| #[cooldown(1s, after = success)] { log.say("try"); bb.a } };
    assert_eq!(rig.ticks([0, 0]), ["try, Failure"; 2]);
    assert_eq!(rig.set(Memory::A, true).ticks([0, 999, 1]), ["try, Success", "Failure", "try, Success"]);
}

#[test]
fn a_watched_cooldown_wakes_the_tree_and_preempts_when_it_ends() {
    let mut rig =
        rig! { |bb, log| selector { #[cooldown(1s, abort = lower_priority)] log.fail("high"), Hold("low")(log) } };
    assert_eq!(rig.tick(0), "high, start low");
    assert_eq!(rig.tree.next_wake(), Some(ms(1000)));
    assert_eq!(rig.ticks([999, 1]), ["", "abort low, high, start low"]);
}

#[test]
fn the_order_of_a_condition_and_a_cooldown_does_not_matter() {
    let mut above = rig! { |bb, log| selector { #[when(!bb.a, abort = both)] #[cooldown(5s)] log.fail("high"), idle } };
    let mut below = rig! { |bb, log| selector { #[cooldown(5s)] #[when(!bb.a, abort = both)] log.fail("high"), idle } };
    let (ticks, expected) = ([0, 4999, 1, 5000], ["high", "", "high", "high"]);
    assert_eq!([above.ticks(ticks), below.ticks(ticks)], [expected; 2]);
    assert_eq!([above.set(Memory::A, true).tick(5000), below.set(Memory::A, true).tick(5000)], ["", ""]);
}

#[test]
fn nodes_share_a_cooldown_through_a_key() {
    let mut rig = rig! { |bb, log|
        selector { #[cooldown(1s, key = bb.timer)] log.fail("a"), #[cooldown(9s, key = bb.timer)] log.say("b") }
    };
    assert_eq!(rig.ticks([0, 999, 1]), ["a, Failure", "Failure", "a, Failure"]);
    assert_eq!(rig.bb.timer.remaining(ms(1400)), ms(600));
}

#[test]
fn starting_a_timer_key_aborts_and_clearing_it_preempts() {
    let mut rig = rig! { |bb, log| selector { #[cooldown(1s, key = bb.timer, abort = both)] Hold("a")(log), idle } };
    assert_eq!(rig.tick(0), "start a");
    rig.bb.get_mut(Memory::TIMER).start(ms(0), ms(1000));
    assert_eq!(rig.tick(0), "abort a");
    rig.bb.get_mut(Memory::TIMER).clear();
    assert_eq!(rig.tick(0), "start a");
}
