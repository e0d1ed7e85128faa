//! The user's own tasks, decorators and composites.

use crate::rig::*;

struct Job(Status);

#[task]
impl Job {
    fn start(&mut self, log: &mut Log) -> Status {
        log.say("start");
        self.0
    }

    fn tick(&mut self, log: &mut Log, done: bool) -> Status {
        log.say("tick");
        if done { Status::Success } else { Status::Running }
    }

    fn finish(&mut self, n: u8, outcome: Outcome, log: &mut Log) {
        log.say(format!("{outcome:?} {n}"));
    }
}

#[test]
fn tick_follows_a_running_start_at_once_and_finish_comes_last() {
    let mut rig = rig! { |bb, log| Job(Status::Running)(log, bb.done, bb.n) };
    assert_eq!(rig.ticks([0, 0]), ["start, tick", "tick"]);
    assert_eq!(rig.stop_now(), "Aborted 0");
    assert_eq!(rig.set(Memory::DONE, true).set(Memory::N, 7).tick(0), "start, tick, Succeeded 7, Success");
}

#[test]
fn a_result_from_start_skips_tick() {
    assert_eq!(rig! { |bb, log| Job(Status::Failure)(log, bb.done, bb.n) }.tick(0), "start, Failed 0, Failure");
}

#[test]
fn a_task_is_built_once_and_a_hook_evaluates_only_the_arguments_that_it_names() {
    let mut rig = rig! { |bb, log| Job(counted(Status::Running))(log, bb.done, counted(bb.n)) };
    rig.ticks([0, 0, 0]);
    assert_eq!(looks(), 1);
    rig.stop_now();
    assert_eq!(looks(), 1);
}

#[test]
fn a_tasks_hooks_can_be_called_directly() {
    assert_eq!(Job(Status::Running).tick(&mut Log::default(), true), Status::Success);
}

struct Above(u8);

#[decorator]
impl Above {
    fn check(&self, n: u8) -> bool {
        counted(n) > self.0
    }
}

#[test]
fn a_users_condition_takes_an_abort_mode_and_sleeps() {
    let mut rig =
        rig! { |bb, log| selector { #[decorator(Above(2)(bb.n), abort = both)] Hold("high")(log), Hold("low")(log) } };
    assert_eq!(rig.tick(0), "start low");
    looks();
    assert_eq!((rig.tick(0), looks(), rig.tree.next_wake()), (String::new(), 0, None));
    assert_eq!(rig.set(Memory::N, 3).tick(0), "abort low, start high");
    assert_eq!(rig.set(Memory::N, 2).tick(0), "abort high, start low");
}

#[test]
fn a_users_condition_watches_the_keys_that_it_is_built_from() {
    let mut rig = rig! { |bb, log| #[Above(bb.n)(5), abort = self] idle };
    assert_eq!(rig.tick(0), "");
    assert_eq!(rig.set(Memory::N, 5).tick(0), "Failure");
}

/// Allows this many ticks, and turns a failure into a success.
struct Budget(u8);

#[decorator]
impl Budget {
    fn enter(&mut self) -> Status {
        if self.0 == 0 { Status::Success } else { Status::Running }
    }

    fn tick(&mut self, log: &mut Log) -> Status {
        log.say(self.0);
        self.0 -= 1;
        if self.0 == 0 { Status::Failure } else { Status::Running }
    }

    fn exit(&mut self, outcome: Outcome, log: &mut Log, forgives: bool) -> Status {
        log.say(format!("{outcome:?}"));
        if forgives { Status::Success } else { Status::Running }
    }
}

#[test]
fn a_control_decorator_ticks_before_its_child_and_can_abort_it() {
    let mut rig = rig! { |bb, log| #[Budget(3)(log, false)] Hold("a")(log) };
    assert_eq!(rig.ticks([0; 3]), ["3, start a", "2", "1, abort a, Failed, Failure"]);
}

#[test]
fn a_control_decorator_ticks_once_however_many_steps_its_child_takes() {
    let mut rig = rig! { |bb, log|
        #[when(!log.flag, abort = self)] #[Budget(9)(log, false)] sequence { log.say("a"), log.say("b"), idle }
    };
    assert_eq!(rig.ticks([0; 2]), ["9, a, b", "8"]);
}

#[test]
fn a_control_decorator_can_end_its_node_on_entry() {
    assert_eq!(rig! { |bb, log| #[Budget(0)(log, false)] Hold("a")(log) }.tick(0), "Succeeded, Success");
}

#[test]
fn an_exit_hook_can_change_a_result_but_not_an_abort() {
    assert_eq!(rig! { |bb, log| #[Budget(9)(log, true)] false }.tick(0), "9, Failed, Success");
    assert_eq!(rig! { |bb, log| #[time_limit(0s)] #[Budget(9)(log, true)] idle }.tick(0), "9, Aborted, Failure");
}

/// Runs the children at these indices, and gives the last one's result.
struct Script(&'static [usize]);

#[composite]
impl Script {
    fn next(&mut self, turn: Turn) -> Next {
        let Some((&child, rest)) = self.0.split_first() else { return turn.last.is_some_and(|(_, won)| won).into() };
        self.0 = rest;
        Next::Child(child)
    }
}

#[test]
fn a_users_composite_picks_children_and_a_result() {
    let mut rig = rig! { |bb, log| Script(&[2, 0, 1])() { Work("a", 2)(log), log.say("b"), log.fail("c") } };
    assert_eq!(rig.ticks([0, 0]), ["c, tick a", "tick a, b, Success"]);
}

#[test]
fn a_child_that_is_picked_again_waits_for_the_next_tick() {
    let mut rig = rig! { |bb, log| Script(&[0, 1, 0, 0])() { log.say("a"), log.say("b") } };
    assert_eq!(rig.ticks([0; 3]), ["a, b", "a", "a, Success"]);
}

#[test]
fn a_users_composite_fails_if_it_picks_no_child_of_its_own() {
    assert_eq!(rig! { |bb, log| Script(&[usize::MAX])() { true } }.tick(0), "Failure");
}

#[test]
fn the_library_aborts_a_users_composite() {
    let mut rig =
        rig! { |bb, log| #[when(!bb.a, abort = self)] Script(&[1, 0])() { log.say("never"), Hold("b")(log) } };
    assert_eq!(rig.tick(0), "start b");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort b, Failure");
}

#[test]
fn one_hook_may_name_a_generic_type_that_another_leaves_anonymous() {
    #[derive(Default)]
    struct Append;

    #[task]
    impl Append {
        fn tick<E: Extend<char>>(&mut self, text: &mut E) {
            text.extend(['t']);
        }

        fn finish(&mut self, text: &mut impl Extend<char>) {
            text.extend(['f']);
        }
    }

    tree! { struct Writer(text: &mut String) { Append(text) } }
    let mut text = String::new();
    Writer::new().tick(Duration::ZERO, &mut text);
    assert_eq!(text, "tf");
}
