//! The clock, `wait`, `until`, `idle` and `time_limit`.

use crate::rig::*;

#[test]
fn the_clock_is_the_sum_of_the_ticks() {
    let mut rig = rig! { |bb, log| sequence { log.say(cx.now.as_millis()), wait(25ms) } };
    assert_eq!(rig.ticks([5, 10, 20, 1]), ["5", "", "Success", "36"]);
    assert_eq!(rig.tree.now(), ms(36));
}

#[test]
fn the_first_tick_at_sets_the_clock_and_later_ones_give_the_difference() {
    let mut rig = rig! { |bb, log| #[forever] log.say(format!("{:?} at {:?}", cx.dt, cx.now)) };
    assert_eq!([rig.tick_at(9000), rig.tick_at(9016), rig.tick(4)], ["0ns at 9s", "16ms at 9.016s", "4ms at 9.02s"]);
}

#[test]
fn a_wait_ends_on_the_first_tick_at_or_after_its_time() {
    assert_eq!(rig! { |bb, log| wait(1s) }.ticks([700, 999, 1]), ["", "", "Success"]);
}

#[test]
fn leftover_time_is_not_carried_on() {
    let mut rig = rig! { |bb, log| sequence { wait(1s), log.say("half"), wait(1s) } };
    assert_eq!(rig.ticks([0, 1900, 999, 1]), ["", "half", "", "Success"]);
}

#[test]
fn a_duration_is_read_on_entry() {
    let mut rig = rig! { |bb, log| wait(bb.time * 2) };
    assert_eq!(rig.set(Memory::TIME, ms(500)).tick(0), "");
    assert_eq!(rig.set(Memory::TIME, ms(1)).ticks([999, 1, 0, 2]), ["", "Success", "", "Success"]);
}

#[test]
fn duration_literals_are_exact() {
    let mut rig = rig! { |bb, log| log.say(format!("{:?}", [7ns, 7us, 500ms, 0.1s, 1.5s, 2min])) };
    assert_eq!(rig.tick(0), "[7ns, 7µs, 500ms, 100ms, 1.5s, 120s], Success");
}

#[test]
fn until_runs_until_its_condition_holds() {
    let mut rig = rig! { |bb, log| until(bb.n > 1) };
    assert_eq!(rig.set(Memory::N, 1).ticks([0, 9000]), ["", ""]);
    assert_eq!(rig.set(Memory::N, 2).ticks([0, 0]), ["Success", "Success"]);
}

#[test]
fn idle_runs_until_it_is_aborted() {
    let mut rig = rig! { |bb, log| #[when(!bb.a, abort = self)] idle };
    assert_eq!(rig.ticks([0, 9_000_000]), ["", ""]);
    assert_eq!(rig.set(Memory::A, true).tick(0), "Failure");
}

#[test]
fn a_time_limit_serves_its_child_first() {
    let mut rig = rig! { |bb, log| #[time_limit(1s)] Work("a", 3)(log) };
    assert_eq!(rig.ticks([0, 999, 1]), ["tick a", "tick a", "tick a, Success"]);
    assert_eq!(rig.ticks([0, 1000]), ["tick a", "tick a, abort a, Failure"]);
}

#[test]
fn a_time_limit_above_a_loop_limits_the_loop_and_below_it_each_round() {
    let mut rig = rig! { |bb, log| #[time_limit(3s)] #[forever] wait(2s) };
    assert_eq!(rig.ticks([0, 2000, 1000]), ["", "", "Failure"]);

    let mut rig = rig! { |bb, log| #[forever] #[time_limit(3s)] Hold("a")(log) };
    assert_eq!(rig.ticks([0, 3000, 2999, 1]), ["start a", "abort a, start a", "", "abort a, start a"]);
}
