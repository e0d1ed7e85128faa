//! Subtrees that are chosen and swapped at run time.

use crate::rig::*;
use bt_core::{Plug, RunSlot, Slot};

type Job = Slot<Box<dyn for<'a> Plug<(&'a mut Board<Memory>, &'a mut Log)>>>;

tree! {
    struct Worker(job: &mut Job, bb: &mut Board<Memory>, log: &mut Log) {
        #[when(!bb.c, abort = self)]
        RunSlot(job, cx.now, (bb, log))
    }
}

#[derive(Default)]
struct Site {
    worker: Worker,
    job: Job,
    bb: Board<Memory>,
    log: Log,
}

impl Site {
    fn tick(&mut self, millis: u64) -> String {
        let status = self.worker.tick(ms(millis), &mut self.job, &mut self.bb, &mut self.log);
        self.log.after(status)
    }
}

#[test]
fn an_empty_slot_fails() {
    assert_eq!(Site::default().tick(0), "Failure");
}

#[test]
fn replacing_or_clearing_a_running_tree_aborts_it_first() {
    let mut site = Site::default();
    site.job.set(Box::new(rig! { |bb, log| Slow::new("old")(log, bb.done) }.tree));
    assert_eq!(site.tick(0), "tick old");
    site.job.set(Box::new(rig! { |bb, log| Hold("new")(log) }.tree));
    assert_eq!([site.tick(0), site.tick(0)], ["abort old", ""]);
    site.bb.set(Memory::DONE, true);
    assert_eq!(site.tick(0), "finish old, start new");
    site.job.clear();
    assert_eq!(site.tick(0), "abort new, Failure");
}

#[test]
fn the_slots_tree_and_its_host_see_each_others_board() {
    let mut site = Site::default();
    site.job.set(Box::new(rig! { |bb, log| sequence { until(bb.a), bb.c = true, Hold("a")(log) } }.tree));
    assert_eq!(site.tick(0), "");
    site.bb.set(Memory::A, true);
    assert_eq!([site.tick(0), site.tick(0)], ["start a", "abort a, Failure"]);
}

#[test]
fn the_slots_tree_keeps_its_hosts_time_while_it_is_not_running() {
    let mut site = Site::default();
    site.job.set(Box::new(rig! { |bb, log| #[cooldown(5s)] wait(1s) }.tree));
    assert_eq!([7000, 999, 1].map(|dt| site.tick(dt)), ["", "", "Success"]);
    site.bb.set(Memory::C, true);
    assert_eq!(site.tick(5000), "Failure");
    site.bb.set(Memory::C, false);
    assert_eq!([0, 1000].map(|dt| site.tick(dt)), ["", "Success"]);
}

#[test]
fn resetting_the_host_after_a_panic_stops_the_slots_tree() {
    let mut site = Site::default();
    site.job.set(Box::new(rig! { |bb, log| #[Wrap("d")(log)] assert!(bb.a) }.tree));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| site.tick(0))).is_err());
    site.worker.reset(&mut site.job, &mut site.bb, &mut site.log);
    assert_eq!(site.log.take(), "enter d, exit d Aborted");
}

#[test]
fn the_slots_tree_follows_its_hosts_clock_after_a_rest_of_any_length() {
    type Chore = Slot<Box<dyn for<'a> Plug<(&'a mut Log,), u32>>>;
    tree! {
        #[clock(u32)]
        struct Host(chore: &mut Chore, log: &mut Log) { RunSlot(chore, cx.now, (log,)) }
    }
    tree! {
        #[clock(u32)]
        struct Pause(_log: &mut Log) { #[cooldown(100)] wait(10) }
    }
    for rest in [100, u32::MAX / 2, u32::MAX / 2 + 1, u32::MAX - 50] {
        let (mut host, mut chore, mut log) = (Host::new(), Chore::new(), Log::default());
        chore.set(Box::new(Pause::new()));
        let statuses = [0, 10, rest, 9, 1].map(|dt| host.tick(dt, &mut chore, &mut log));
        let (running, success) = (Status::Running, Status::Success);
        assert_eq!(statuses, [running, success, running, running, success], "after {rest}");
    }
}

#[test]
fn a_reset_reaches_each_slot_once_whichever_leaf_runs_it() {
    type Errand = Slot<Box<dyn for<'a> Plug<(&'a mut Log,)>>>;
    tree! { struct Count(log: &mut Log) { #[keep(runs: u8 = 0)] { runs += 1; log.say(runs) } } }
    tree! {
        struct Twice(errands: &mut [Errand; 2], which: usize, log: &mut Log) {
            sequence { RunSlot(&mut errands[which], cx.now, (log,)), RunSlot(&mut errands[which], cx.now, (log,)) }
        }
    }
    let (mut host, mut errands, mut log) = (Twice::new(), [Errand::new(), Errand::new()], Log::default());
    errands.iter_mut().for_each(|errand| errand.set(Box::new(Count::new())));
    for _ in 0..2 {
        for which in [0, 1, 0] {
            host.tick(ms(0), &mut errands, which, &mut log);
        }
        assert_eq!(log.take(), "1, 2, 1, 2, 3, 4");
        host.reset(&mut errands, 0, &mut log);
    }
}

#[test]
fn a_reset_spares_a_tree_that_is_put_in_afterwards() {
    let (mut site, mut used) = (Site::default(), rig! { |bb, log| #[cooldown(5s)] log.say("used") });
    site.job.set(Box::new(rig! { |bb, log| log.say("first") }.tree));
    assert_eq!([site.tick(0), used.tick(0)], ["first, Success", "used, Success"]);
    site.worker.reset(&mut site.job, &mut site.bb, &mut site.log);
    site.job.set(Box::new(used.tree));
    assert_eq!([site.tick(0), site.tick(5000)], ["Failure", "used, Success"]);
}

/// Each test runs one tree in a slot and as a subtree, and expects the same trace of both.
mod like_a_call {
    use crate::rig::*;
    use Step::*;
    use bt_core::{Plug, RunSlot, Slot};

    const HALF: u32 = u32::MAX / 2;

    type Chore = Slot<Box<dyn for<'a> Plug<(&'a mut Board<Shop>, &'a mut Log), u32>>>;
    type Errand = Slot<Box<dyn for<'a> Plug<(&'a mut Log,), u32>>>;

    #[derive(Blackboard, Default)]
    struct Shop {
        closed: bool,
        /// While this is set, the host keeps starting the `timer`.
        locking: bool,
        timer: Timer<u32>,
        /// Holds a [`Remember`].
        inner: Errand,
    }

    tree! {
        #[clock(u32)]
        struct Host<Call>(chore: &mut Chore, bb: &mut Board<Shop>, log: &mut Log) {
            #[service(if bb.locking { bb.timer.start(cx.now, 1000) }, every = 0)]
            #[when(!bb.closed, abort = self)]
            Call(chore, bb, log)
        }
    }

    tree! {
        #[clock(u32)]
        struct Slotted(chore: &mut Chore, bb: &mut Board<Shop>, log: &mut Log) { RunSlot(chore, cx.now, (bb, log)) }
    }

    tree! {
        #[clock(u32)]
        struct Called<T>(_chore: &mut Chore, bb: &mut Board<Shop>, log: &mut Log) { T(bb, log) }
    }

    tree! {
        #[clock(u32)]
        struct Remember(log: &mut Log) {
            #[cooldown(100)]
            #[service(log.say("serve"), every = 500)]
            #[keep(runs: u8 = 0)]
            { runs += 1; log.say(runs) }
        }
    }

    tree! { #[clock(u32)] struct Direct(_bb: &mut Board<Shop>, log: &mut Log) { Remember(log) } }

    tree! {
        #[clock(u32)]
        struct Nested(bb: &mut Board<Shop>, log: &mut Log) { RunSlot(&mut bb.inner, cx.now, (log,)) }
    }

    /// Takes this long to wind down.
    struct Brake(u32);

    #[task]
    impl Brake {
        fn abort(&mut self, dt: u32, now: u32, log: &mut Log) -> Poll<()> {
            log.say(format!("brake at {now}"));
            self.0 = self.0.saturating_sub(dt);
            if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending }
        }
    }

    tree! {
        #[clock(u32)]
        struct Drive(_bb: &mut Board<Shop>, log: &mut Log) { #[cooldown(100)] Brake(20)(cx.dt, cx.now, log) }
    }

    #[derive(Clone, Copy, Debug)]
    enum Step {
        Tick(u32),
        Closed(bool),
        Locking(bool),
        Stop,
        StopNow,
        Reset,
    }

    /// What was said in each tick and stop, with a `|` between them.
    fn play<H>(mut host: H, mut chore: Chore, steps: &[Step]) -> String
    where
        H: for<'a> bt_core::Tick<(&'a mut Chore, &'a mut Board<Shop>, &'a mut Log), u32>,
    {
        let (mut bb, mut log, mut trace) = (Board::<Shop>::default(), Log::default(), Vec::new());
        bb.get_mut(Shop::INNER).set(Box::new(Remember::new()));
        for &step in steps {
            let params = (&mut chore, &mut bb, &mut log);
            match step {
                Tick(dt) => {
                    let status = host.tick(dt, params);
                    log.say(format!("{status:?}"));
                }
                Closed(closed) => _ = bb.set(Shop::CLOSED, closed),
                Locking(locking) => _ = bb.set(Shop::LOCKING, locking),
                Stop => _ = host.stop(params),
                StopNow => host.stop_now(params),
                Reset => host.reset(params),
            }
            trace.extend(Some(log.take()).filter(|said| !said.is_empty()));
        }
        trace.join(" | ")
    }

    macro_rules! check {
        ($tree:ident, $steps:expr, $trace:expr) => {{
            let (steps, mut chore) = ($steps, Chore::new());
            assert_eq!(play(Host::<Called<$tree>>::new(), Chore::new(), &steps), $trace, "called, {steps:?}");
            chore.set(Box::new($tree::new()));
            assert_eq!(play(Host::<Slotted>::new(), chore, &steps), $trace, "in a slot, {steps:?}");
        }};
    }

    #[test]
    fn each_stop_calls_a_pending_abort_hook_once() {
        for stop in [Stop, StopNow, Reset] {
            check!(Drive, [Tick(0), stop], "Running | brake at 0");
            check!(Drive, [Tick(0), Stop, stop], "Running | brake at 0 | brake at 0");
        }
    }

    #[test]
    fn time_passes_while_the_tree_is_aborted() {
        check!(
            Drive,
            [Tick(0), Closed(true), Tick(10), Tick(10), Closed(false), Tick(99), Tick(1)],
            "Running | brake at 10, Running | brake at 20, Failure | Failure | Running"
        );
    }

    #[test]
    fn a_reset_forgets_cooldowns_service_timers_and_kept_variables_and_a_stop_does_not() {
        let steps = [Tick(0), StopNow, Tick(1), Tick(99), Reset, Tick(1), Tick(100)];
        let trace = "serve, 1, Success | Failure | 2, Success | serve, 1, Success | 2, Success";
        check!(Direct, steps, trace);
        check!(Nested, steps, trace);
    }

    #[test]
    fn a_reset_forgets_the_cooldown_that_it_starts() {
        check!(Drive, [Tick(0), Reset, Tick(0)], "Running | brake at 0 | Running");
    }

    #[test]
    fn a_boards_timer_that_was_started_during_a_gap_runs_on() {
        tree! {
            #[clock(u32)]
            struct Glance(bb: &mut Board<Shop>, log: &mut Log) { log.say(bb.timer.remaining(cx.now)) }
        }
        tree! {
            #[clock(u32)]
            struct Stare(bb: &mut Board<Shop>, log: &mut Log) { #[forever] Glance(bb, log) }
        }
        for gap in [100, HALF - 1000, HALF - 999, HALF, HALF + 1] {
            let steps = [Tick(0), Locking(true), Tick(gap)];
            check!(Glance, steps, "0, Success | 1000, Success");
            check!(Stare, steps, "0, Running | 1000, Running");
        }
    }

    #[test]
    fn a_running_tree_follows_a_step_of_any_length() {
        tree! { #[clock(u32)] struct Pause(_bb: &mut Board<Shop>, _log: &mut Log) { wait(10) } }
        for dt in [HALF, HALF + 1, u32::MAX] {
            check!(Pause, [Tick(0), Tick(dt)], "Running | Success");
        }
    }

    #[test]
    fn timers_do_not_come_back_when_the_clock_has_gone_round_during_a_rest() {
        for start in [0, HALF, u32::MAX - 5] {
            for stride in [1 << 28, 1 << 31] {
                let mut steps = vec![Tick(start), Closed(true)];
                let strides = (u32::MAX / stride + 1) as usize;
                steps.extend([Tick(stride)].repeat(strides));
                steps.extend([Closed(false), Tick(50), Tick(50)]);
                let trace = format!("serve, 1, Success | {}serve, 2, Success | Failure", "Failure | ".repeat(strides));
                check!(Direct, steps.clone(), trace);
                check!(Nested, steps, trace);
            }
        }
    }

    #[test]
    fn a_long_cooldown_outlasts_a_long_rest() {
        tree! { #[clock(u32)] struct Rare(_bb: &mut Board<Shop>, _log: &mut Log) { #[cooldown(HALF)] true } }
        for start in [0, HALF, u32::MAX - 5] {
            check!(Rare, [Tick(start), Tick(HALF - 1), Tick(1)], "Success | Failure | Success");
        }
    }
}
