//! The order of an abort, latent aborts, `stop`, `stop_now` and `reset`.

use crate::rig::*;

#[test]
fn an_abort_runs_innermost_first_and_last_lane_first() {
    let mut rig = rig! { |bb, log|
        #[service(Span("outer")(log), every = 1s)]
        parallel { #[Wrap("left")(log)] Hold("a")(log), #[service(Span("right")(log), every = 1s)] Hold("b")(log) }
    };
    assert_eq!(rig.tick(0), "enter outer, enter left, start a, enter right, start b");
    assert_eq!(rig.stop(), (Poll::Ready(()), "abort b, exit right, abort a, exit left Aborted, exit outer".into()));
}

#[test]
fn nothing_in_a_branch_starts_or_ticks_while_it_winds_down() {
    let mut rig = rig! { |bb, log|
        #[service(log.say("above"), every = 1s)]
        #[when(!bb.a, abort = self)]
        #[service(log.say("below"), every = 1s)]
        Slow::new("a")(log, bb.done)
    };
    assert_eq!(rig.tick(0), "above, below, tick a");
    assert_eq!(rig.set(Memory::A, true).ticks([0, 1000]), ["abort a", "above"]);
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish a, Failure");
}

#[test]
fn a_pending_abort_hook_is_called_in_each_tick() {
    struct Brake(u8);
    #[task]
    impl Brake {
        fn abort(&mut self, now: Duration, log: &mut Log) -> Poll<()> {
            log.say(now.as_millis());
            self.0 -= 1;
            if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending }
        }
    }
    let mut rig = rig! { |bb, log| #[time_limit(1ms)] Brake(3)(cx.now, log) };
    assert_eq!(rig.ticks([0, 1, 1, 1]), ["", "1", "2", "3, Failure"]);
}

#[test]
fn a_latent_abort_cannot_be_cancelled() {
    let mut rig =
        rig! { |bb, log| selector { #[when(bb.a, abort = both)] Hold("high")(log), Slow::new("low")(log, bb.done) } };
    assert_eq!(rig.tick(0), "tick low");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort low");
    assert_eq!(rig.set(Memory::A, false).tick(0), "");
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish low, tick low");
}

#[test]
fn an_observer_nearer_the_top_takes_a_latent_abort_over() {
    let mut rig = rig! { |bb, log|
        selector {
            #[when(bb.a, abort = both)] Hold("top")(log),
            #[when(bb.b, abort = both)] Hold("middle")(log),
            Slow::new("low")(log, bb.done),
        }
    };
    assert_eq!(rig.tick(0), "tick low");
    assert_eq!(rig.set(Memory::B, true).tick(0), "abort low");
    assert_eq!(rig.set(Memory::A, true).tick(0), "");
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish low, start top");
}

#[test]
fn stop_is_pending_while_a_task_winds_down() {
    let mut rig = rig! { |bb, log| #[Wrap("d")(log)] Slow::new("a")(log, bb.done) };
    assert_eq!(rig.tick(0), "enter d, tick a");
    assert_eq!(rig.stop(), (Poll::Pending, "abort a".into()));
    assert_eq!(rig.stop(), (Poll::Pending, String::new()));
    assert_eq!(rig.set(Memory::DONE, true).stop(), (Poll::Ready(()), "finish a, exit d Aborted".into()));
    assert_eq!(rig.tick(0), "enter d, tick a");
}

#[test]
fn a_tick_goes_on_with_a_pending_stop_and_then_starts_afresh() {
    let mut rig = rig! { |bb, log| Slow::new("a")(log, bb.done) };
    rig.tick(0);
    assert_eq!(rig.stop().0, Poll::Pending);
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::DONE, true).tick(0), "finish a, tick a");
}

#[test]
fn stop_now_calls_each_hook_once_and_does_not_wait() {
    let mut rig = rig! { |bb, log| parallel { Slow::new("a")(log, bb.done), Slow::new("b")(log, bb.done) } };
    rig.tick(0);
    assert_eq!(rig.stop_now(), "abort b, finish b, abort a, finish a");
    assert_eq!(rig.tick(0), "tick a, tick b");
}

#[test]
fn stopping_a_tree_that_is_not_running_does_nothing() {
    let mut rig = rig! { |bb, log| #[Wrap("d")(log)] true };
    assert_eq!(rig.stop(), (Poll::Ready(()), String::new()));
    rig.tick(0);
    assert_eq!([rig.stop_now(), rig.reset()], ["", ""]);
}

#[test]
fn stop_keeps_what_outlives_a_run_and_reset_forgets_it() {
    tree! { struct Shot(log: &mut Log) { #[cooldown(9s)] log.fail("shot") } }
    let mut rig = rig! { |bb, log|
        #[keep(runs: u8 = 0)]
        #[service(log.say("sense"), every = 9s)]
        selector { Shot(log), #[cooldown(9s)] sequence { runs += 1, log.say(runs), Hold("a")(log) }, log.say(runs) }
    };
    assert_eq!(rig.tick(0), "sense, shot, 1, start a");
    assert_eq!(rig.stop_now(), "abort a");
    assert_eq!(rig.tick(0), "1, Success");
    rig.reset();
    assert_eq!(rig.tick(0), "sense, shot, 1, start a");
    assert_eq!(rig.reset(), "abort a");
    assert_eq!(rig.tick(0), "sense, shot, 1, start a");
}

#[test]
fn run_state_is_dropped_on_leaving() {
    use std::rc::Rc;
    struct Owner(Rc<()>);
    #[task]
    impl Owner {
        fn tick(&mut self, n: u8) -> Status {
            if usize::from(n) == Rc::strong_count(&self.0) { Status::Success } else { Status::Running }
        }
    }
    tree! {
        struct Keeper(token: &Rc<()>, n: u8) {
            sequence { #[time_limit(1s)] #[local(held: Rc<()> = token.clone())] Owner(held.clone())(n), idle }
        }
    }
    let (mut keeper, token) = (Keeper::new(), Rc::new(()));
    let counts = [(0, 0), (1000, 0), (0, 0), (0, 3)].map(|(dt, n)| {
        keeper.tick(ms(dt), &token, n);
        Rc::strong_count(&token)
    });
    assert_eq!(counts, [3, 1, 3, 1]);
}
