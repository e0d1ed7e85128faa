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
