//! `repeat`, `retry`, `repeat_while` and `forever`.

use crate::rig::*;

#[test]
fn repeat_runs_n_rounds_in_all() {
    let mut rig = rig! { |bb, log| #[repeat(3)] log.say("a") };
    assert_eq!(rig.ticks([0; 4]), ["a", "a", "a, Success", "a"]);
}

#[test]
fn repeat_stops_at_a_failure() {
    let mut rig = rig! { |bb, log| #[repeat] { bb.n += 1; bb.n < 3 } };
    assert_eq!(rig.ticks([0; 3]), ["", "", "Failure"]);
}

#[test]
fn retry_makes_n_tries_in_all() {
    assert_eq!(rig! { |bb, log| #[retry(2)] log.fail("a") }.ticks([0; 2]), ["a", "a, Failure"]);
}

#[test]
fn retry_stops_at_a_success() {
    let mut rig = rig! { |bb, log| #[retry] { bb.n += 1; bb.n == 3 } };
    assert_eq!(rig.ticks([0; 3]), ["", "", "Success"]);
}

#[test]
fn a_count_is_read_on_entry_and_can_be_large() {
    let mut rig = rig! { |bb, log| #[repeat(u32::from(bb.n) * 100)] bb.n = 0 };
    rig.set(Memory::N, 3);
    assert_eq!((1..).find(|_| rig.tick(0) == "Success"), Some(300));
    let mut rig = rig! { |bb, log| #[repeat(256)] true };
    assert_eq!((1..).find(|_| rig.tick(0) == "Success"), Some(256));
}

#[test]
fn repeat_while_checks_before_each_round_and_not_during_one() {
    let mut rig = rig! { |bb, log| #[repeat_while(bb.a)] Work("a", 2)(log) };
    assert_eq!(rig.tick(0), "Success");
    assert_eq!(rig.set(Memory::A, true).ticks([0, 0]), ["tick a", "tick a, tick a"]);
    assert_eq!(rig.set(Memory::A, false).tick(0), "tick a, Success");
}

#[test]
fn repeat_while_fails_if_a_round_does() {
    assert_eq!(rig! { |bb, log| #[repeat_while(!bb.a)] false }.tick(0), "Failure");
}

#[test]
fn forever_goes_round_after_any_result() {
    let mut rig = rig! { |bb, log| #[forever] { bb.a = !bb.a; log.say(bb.a); bb.a } };
    assert_eq!(rig.ticks([0; 3]), ["true", "false", "true"]);
}

#[test]
fn a_round_that_took_time_is_followed_at_once_and_an_instant_one_on_the_next_tick() {
    let mut rig = rig! { |bb, log| #[forever] sequence { log.say("round"), wait(bb.time) } };
    assert_eq!(rig.set(Memory::TIME, ms(5)).ticks([0, 5]), ["round", "round"]);
    assert_eq!(rig.set(Memory::TIME, ms(0)).ticks([5, 0]), ["round", "round"]);
}
