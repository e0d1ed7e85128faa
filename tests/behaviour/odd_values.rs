//! Values at and beyond the edges each have a stated result.

use crate::rig::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_tree_that_gets_no_time_is_paused_but_still_reacts() {
    let mut rig = rig! { |bb, log| #[when(!bb.a, abort = self)] #[time_limit(1ns)] wait(1ns) };
    assert_eq!(rig.ticks([0; 3]), [""; 3]);
    assert_eq!(rig.set(Memory::A, true).tick(0), "Failure");
}

#[test]
fn a_huge_dt_ends_each_pending_deadline_once() {
    let mut rig = rig! { |bb, log|
        #[service(log.say("s"), every = 1s)]
        #[forever]
        sequence { #[cooldown(1s)] log.say("a"), #[force_success] #[time_limit(5s)] idle, log.say("b"), wait(1s) }
    };
    assert_eq!(rig.tick(0), "s, a");
    for huge in [Duration::MAX, Duration::from_nanos(u64::MAX - 1), Duration::from_secs(300 * 365 * 86_400)] {
        assert_eq!([rig.tick_by(huge), rig.tick(0), rig.tick_by(huge), rig.tick(0)], ["s, b", "", "s, a", ""]);
    }
}

#[test]
fn the_longest_wait_and_time_limit_never_end() {
    let mut rig = rig! { |bb, log| #[time_limit(Duration::MAX)] wait(Duration::MAX) };
    assert_eq!([ms(1), Duration::MAX, Duration::MAX].map(|dt| rig.tick_by(dt)), [""; 3]);
    assert_eq!(rig.tree.next_wake(), None);
}

#[test]
fn the_longest_cooldown_and_period_last_for_centuries() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = Duration::MAX)] #[cooldown(Duration::MAX)] true };
    let century = Duration::from_secs(100 * 365 * 86_400);
    assert_eq!([ms(1), century, century].map(|dt| rig.tick_by(dt)), ["s, Success", "Failure", "Failure"]);
}

#[test]
fn the_largest_deviation_does_not_overflow() {
    let rig = rig! { |bb, log| wait(Duration::MAX, deviation = Duration::MAX) };
    assert_eq!(rig.tally(100, [""]), [100]);
}

#[test]
fn times_of_zero_are_over_at_once() {
    assert_eq!(rig! { |bb, log| #[cooldown(0s)] wait(0s) }.ticks([0, 0]), ["Success"; 2]);
    assert_eq!(rig! { |bb, log| #[time_limit(0s)] Hold("a")(log) }.tick(0), "start a, abort a, Failure");
}

#[test]
fn a_clock_that_goes_back_stands_still() {
    let mut rig = rig! { |bb, log| #[time_limit(1s)] { log.say(cx.dt.as_millis()); Status::Running } };
    assert_eq!([5000, 0, 5500, 5400, 6000].map(|now| rig.tick_at(now)), ["0", "0", "500", "0", "500, Failure"]);

    tree! { #[clock(u32)] struct Nap() { wait(10) } }
    let mut nap = Nap::new();
    assert_eq!([3, u32::MAX - 3, 12].map(|now| nap.tick_at(now)), [Status::Running; 3]);
    assert_eq!(nap.tick_at(13), Status::Success);
}

#[test]
fn a_count_of_zero_or_less_runs_nothing() {
    assert_eq!(rig! { |bb, log| #[repeat(0)] log.fail("never") }.tick(0), "Success");
    assert_eq!(rig! { |bb, log| #[retry(bb.n)] log.say("never") }.tick(0), "Failure");
    assert_eq!(rig! { |bb, log| #[repeat(-3)] log.fail("never") }.tick(0), "Success");
}

#[test]
fn a_weight_that_is_negative_or_nan_is_zero() {
    let mut one = rig! { |bb, log| random { #[weight(bb.x)] log.say("odd"), log.fail("plain") } };
    let mut all = rig! { |bb, log| random { #[weight(bb.x)] true, #[weight(bb.x)] true } };
    for weight in [0.0, -0.0, -1.0, f32::NEG_INFINITY, f32::NAN] {
        assert_eq!(one.set(Memory::X, weight).tally(50, ["plain, Failure"]), [50]);
        assert_eq!(all.set(Memory::X, weight).tick(0), "Failure");
    }
}

#[test]
fn infinite_and_tiny_weights_are_drawn_fairly() {
    let mut rig = rig! { |bb, log| random { #[weight(bb.x)] log.say("a"), #[weight(bb.x)] log.say("b") } };
    for weight in [f32::INFINITY, f32::MAX, f32::MIN_POSITIVE] {
        assert_near(rig.set(Memory::X, weight).tally(2000, ["a, Success", "b, Success"]), [1000; 2]);
    }
}

#[test]
fn negative_scores_keep_their_order_and_nan_comes_last() {
    let mut rig = rig! { |bb, log|
        utility {
            #[score(f32::NAN)] log.fail("nan"),
            #[score(f32::NEG_INFINITY)] log.fail("least"),
            #[score(f64::NAN)] log.fail("nan too"),
            #[score(-1)] log.fail("negative"),
            #[score(0)] log.fail("zero"),
        }
    };
    assert_eq!(rig.tick(0), "zero, negative, least, nan, nan too, Failure");
}

#[test]
fn a_chance_below_zero_or_nan_never_passes_and_one_above_one_always_does() {
    let mut rig = rig! { |bb, log| #[chance(bb.x)] true };
    let passes = [-1.0, f32::NAN, 2.0].map(|chance| rig.set(Memory::X, chance).tally(50, ["Success"])[0]);
    assert_eq!(passes, [0, 0, 50]);
}

/// Panics at the nth of its calls from now.
fn fuse(n: &mut u8) -> bool {
    *n = n.wrapping_sub(1);
    assert_ne!(*n, 0, "the fuse has burnt down");
    true
}

struct Bomb(u8);

#[task]
impl Bomb {
    fn new(n: &mut u8) -> Self {
        fuse(n);
        Self(0)
    }

    fn tick(&mut self, n: &mut u8) -> Status {
        self.0 += u8::from(fuse(n));
        if self.0 == 3 { Status::Success } else { Status::Running }
    }

    fn abort(&mut self, n: &mut u8) {
        fuse(n);
    }

    fn finish(&mut self, n: &mut u8) {
        fuse(n);
    }
}

#[test]
fn after_a_panic_anywhere_the_tree_can_be_reset_and_used() {
    let rig = rig! { |bb, log|
        #[keep(laps: u8 = 0)]
        #[service(fuse(&mut bb.n), every = 1s)]
        #[forever]
        #[local(mark: u8 = u8::from(fuse(&mut bb.n)))]
        sequence {
            { laps += mark; fuse(&mut bb.n); log.say(laps) },
            #[cooldown(1s)] race { Bomb::new(&mut bb.n)(&mut bb.n), #[Wrap("d")(log)] Bomb::new(&mut bb.n)(&mut bb.n) },
        }
    };
    let expected = rig.seeded(0).ticks([500; 6]);
    for calls in 1..25 {
        let mut rig = rig.seeded(0);
        assert!(catch_unwind(AssertUnwindSafe(|| rig.set(Memory::N, calls).ticks([500; 9]))).is_err());
        rig.reset();
        assert_eq!(rig.ticks([500; 6]), expected, "after {calls} calls");
    }
}
