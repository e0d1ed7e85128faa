//! The order of a tick, and why it ends.

use crate::rig::*;

#[test]
fn a_service_runs_then_a_guard_checks_then_a_selector_looks_then_the_leaf_ticks() {
    let mut rig = rig! { |bb, log|
        #[service({ log.say("sense"); bb.n += 1 }, every = 1s)]
        #[when(bb.n < 3, abort = self)]
        selector {
            #[when(bb.n == 2, abort = both)] Work("high", 9)(log),
            #[when(bb.n == 3, abort = both)] log.say("never"),
            Work("low", 9)(log),
        }
    };
    assert_eq!(
        rig.ticks([0, 1000, 1000]),
        ["sense, tick low", "sense, abort low, tick high", "sense, abort high, Failure"]
    );
}

#[test]
fn instant_tasks_chain_within_a_tick() {
    let mut rig =
        rig! { |bb, log| sequence { log.say("a"), Work("b", 1)(log), wait(0s), until(!bb.a), Hold("c")(log) } };
    assert_eq!(rig.tick(0), "a, tick b, start c");
}

#[test]
fn no_task_starts_under_a_false_guard() {
    let mut rig = rig! { |bb, log| #[when(!bb.a, abort = self)] sequence { bb.a = true, log.say("never") } };
    assert_eq!(rig.tick(0), "Failure");
}

#[test]
fn no_service_or_lane_runs_under_a_false_guard() {
    let mut rig = rig! { |bb, log|
        #[when(!bb.a, abort = self)]
        #[service(bb.a = true, every = 1s)]
        #[service(log.say("never"), every = 1s)]
        idle
    };
    assert_eq!(rig.tick(0), "Failure");

    let mut rig = rig! { |bb, log|
        #[when(!bb.a, abort = self)]
        parallel { { bb.a = true; Status::Running }, log.say("never") }
    };
    assert_eq!(rig.tick(0), "Failure");
}

#[test]
fn no_task_starts_under_a_polled_guard_that_a_step_made_false() {
    let mut rig = rig! { |bb, log| #[when(!log.flag, abort = self)] sequence { log.flag = true, log.say("never") } };
    assert_eq!(rig.tick(0), "Failure");
}

#[test]
fn a_finished_result_stands() {
    let mut rig = rig! { |bb, log| #[when(!bb.a, abort = self)] sequence { wait(1s), bb.a = true } };
    assert_eq!(rig.ticks([0, 1000]), ["", "Success"]);
}

#[test]
fn what_the_last_step_writes_is_seen_on_the_next_tick() {
    let mut rig = rig! { |bb, log| #[when(bb.n < 2, abort = self)] { bb.n += 1; log.say(bb.n); Status::Running } };
    assert_eq!(rig.ticks([0, 0, 0]), ["1", "2", "Failure"]);
}

#[test]
fn the_roots_services_stay_active_with_forever_below_them() {
    let mut rig = rig! { |bb, log| #[service(Span("s")(log), every = 1s)] log.say("lap") };
    assert_eq!(rig.ticks([0, 0]), ["enter s, lap, exit s, Success"; 2]);

    let mut rig = rig! { |bb, log| #[service(Span("s")(log), every = 1s)] #[forever] log.say("lap") };
    assert_eq!(rig.ticks([0, 0]), ["enter s, lap", "lap"]);
}

#[test]
fn instant_tasks_do_not_spend_the_ticks_time() {
    let mut rig = rig! { |bb, log| sequence { log.say(cx.dt.as_millis()), log.say(cx.dt.as_millis()) } };
    assert_eq!(rig.tick(16), "16, 16, Success");
}

#[test]
fn time_is_spent_once_in_each_lane() {
    let mut rig = rig! { |bb, log|
        sequence {
            parallel {
                sequence { Work("a", 2)(log), log.say(cx.dt.as_millis()) },
                { log.say(cx.dt.as_millis()); if bb.a { Status::Success } else { Status::Running } },
            },
            log.say(cx.dt.as_millis()),
        }
    };
    assert_eq!(rig.tick(10), "tick a, 10");
    assert_eq!(rig.set(Memory::A, true).tick(20), "tick a, 0, 20, 0, Success");
}

#[test]
fn a_branch_that_preempts_gets_the_ticks_time() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a, abort = both)] log.say(cx.dt.as_millis()), Work("low", 9)(log) }
    };
    assert_eq!(rig.tick(10), "tick low");
    assert_eq!(rig.set(Memory::A, true).tick(20), "abort low, 20, Success");
}

#[test]
fn a_tick_makes_four_backward_moves_and_the_rest_wait() {
    let mut rig = rig! { |bb, log|
        #[when(bb.n < 99, abort = self, notify = value)]
        sequence { log.say(bb.n), bb.n = (bb.n + 1).min(6), idle }
    };
    assert_eq!(rig.ticks([0, 0, 0]), ["0, 1, 2, 3, 4", "5, 6", ""]);
}

#[test]
fn lanes_share_the_backward_moves() {
    tree! {
        struct Restless(count: &mut Key<u8>) {
            #[when(*count < 99, abort = self, notify = value)]
            sequence { *count = (*count + 1).min(4), idle }
        }
    }
    #[derive(Blackboard, Default)]
    struct Counts {
        left: u8,
        right: u8,
    }
    tree! { struct Pair(bb: &mut Board<Counts>) { parallel { Restless(&mut bb.left), Restless(&mut bb.right) } } }

    let (mut pair, mut bb) = (Pair::new(), Board::<Counts>::default());
    pair.tick(ms(0), &mut bb);
    assert_eq!((bb.left, bb.right), (4, 1));
    pair.tick(ms(0), &mut bb);
    assert_eq!((bb.left, bb.right), (4, 4));
}
