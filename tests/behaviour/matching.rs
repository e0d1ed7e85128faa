//! `match`.

use crate::rig::*;

#[test]
fn the_arm_that_matches_gives_the_result() {
    let mut rig = rig! { |bb, log| match bb.n { 0 => log.say("zero"), 1 | 2 => log.fail("few"), _ => idle } };
    assert_eq!(rig.tick(0), "zero, Success");
    assert_eq!(rig.set(Memory::N, 2).tick(0), "few, Failure");
}

#[test]
fn another_arm_aborts_the_running_one() {
    let mut rig = rig! { |bb, log| match (bb.a, bb.b) { (true, true) => Hold("both")(log), _ => Hold("rest")(log) } };
    assert_eq!(rig.tick(0), "start rest");
    assert_eq!(rig.set(Memory::A, true).tick(0), "");
    assert_eq!(rig.set(Memory::B, true).tick(0), "abort rest, start both");
    assert_eq!(rig.set(Memory::A, false).tick(0), "abort both, start rest");
}

#[test]
fn a_change_within_an_arm_restarts_nothing_and_its_names_follow_the_key() {
    let mut rig = rig! { |bb, log| match bb.target { Some(target) => Track(target, log), None => idle } };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "track 1");
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "track 2");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "lose 2");
}

#[test]
fn an_arms_guard_is_watched_too() {
    let mut rig = rig! { |bb, log|
        match bb.target { Some(target) if target > bb.n => Track(target, log), _ => Hold("rest")(log) }
    };
    assert_eq!(rig.set(Memory::TARGET, Some(3)).tick(0), "track 3");
    assert_eq!(rig.set(Memory::N, 3).tick(0), "lose 3, start rest");
}

#[test]
fn a_match_on_keys_sleeps_and_one_on_context_is_polled() {
    let mut rig = rig! { |bb, log| match bb.a { true => true, false => idle } };
    assert_eq!((rig.tick(0), rig.tree.next_wake()), (String::new(), None));

    let mut rig = rig! { |bb, log| match log.flag { true => true, false => idle } };
    assert_eq!(rig.tick(0), "");
    rig.log.flag = true;
    assert_eq!(rig.tick(0), "Success");
}

#[test]
fn an_arm_that_finishes_as_it_changes_the_key_keeps_its_result() {
    let mut rig = rig! { |bb, log| match bb.a { false => bb.a = true, true => log.fail("other") } };
    assert_eq!(rig.tick(0), "Success");
}

#[test]
fn a_switch_is_a_backward_move() {
    let mut rig = rig! { |bb, log|
        match bb.a {
            false => sequence { log.say("off"), bb.a = true, idle },
            true => sequence { log.say("on"), bb.a = false, idle },
        }
    };
    assert_eq!(rig.ticks([0, 0]), ["off, on, off, on, off", "on, off, on, off"]);
}

#[test]
fn a_switch_waits_for_a_latent_abort_and_then_matches_anew() {
    let mut rig = rig! { |bb, log| match bb.n { 0 => Slow::new("zero")(log, bb.done), n => log.say(n) } };
    assert_eq!(rig.tick(0), "tick zero");
    assert_eq!(rig.set(Memory::N, 1).tick(0), "abort zero");
    assert_eq!(rig.set(Memory::N, 0).tick(0), "");
    assert_eq!(rig.set(Memory::N, 2).set(Memory::DONE, true).tick(0), "finish zero, 2, Success");
}
