//! The smallest tree around each kind of node. A time is for a whole tick, so compare it with its group's bare leaf.

use crate::Case;
use crate::fixture::{Around, Counting, Dozes, Fixture, Hooked, InOrder, Job, Memory, Squad, fail, note, pass, run};
use bt_core::prelude::*;

/// Longer than any run.
const YEARS: Duration = Duration::from_secs(100_000_000);

tree! {
    struct Passes(job: &mut Job) { pass(job) }
}

tree! {
    struct Runs(bb: &mut Board<Memory>, job: &mut Job) {
        #[when(bb.yes, abort = self)]
        run(job)
    }
}

tree! {
    struct Follows(goal: &Key<Option<u8>>, job: &mut Job) {
        #[when(goal.is_some(), abort = self)]
        run(job)
    }
}

/// Each case is a name, the work in one tick, and a tree. A group's function runs before each tick.
macro_rules! cases {
    ($header:tt $($group:literal after $before:ident { $($name:literal, $work:literal => $tree:tt)* })*) => {
        vec![$($({
            tree! { struct Timed $header $tree }
            Case::new(($group, $name, $work), Timed::seeded(1), |tree, f| {
                $before(f);
                let _ = tree.tick(f.dt, &mut f.bb, &mut f.job, &f.squad);
            })
        },)*)*]
    };
}

fn nothing(_: &mut Fixture) {}

fn flip(f: &mut Fixture) {
    *f.bb.get_mut(Memory::FLAG) ^= true;
}

fn flip_shared(f: &mut Fixture) {
    *f.squad.get_mut(Squad::FLAG) ^= true;
}

fn send(f: &mut Fixture) {
    let _ = f.bb.get_mut(Memory::INBOX).push(1);
}

pub fn cases() -> Vec<Case> {
    cases! {
        (bb: &mut Board<Memory>, job: &mut Job, squad: &Board<Squad>)

        "Entered and finished in each tick" after nothing {
            "leaf", 1 => { pass(job) }
            "task with hooks", 2 => { Hooked::new(false)(job) }
            "leaf that writes a key", 1 => { { bb.count = bb.count.wrapping_add(1); pass(job) } }
            "sequence of 4", 4 => { sequence { pass(job), pass(job), pass(job), pass(job) } }
            "selector of 4", 4 => { selector { fail(job), fail(job), fail(job), pass(job) } }
            "parallel of 4", 4 => { parallel { pass(job), pass(job), pass(job), pass(job) } }
            "race of 4", 4 => { race { run(job), run(job), run(job), pass(job) } }
            "simple_parallel", 2 => { simple_parallel(finish = delayed) { pass(job), pass(job) } }
            "random of 4", 1 => { random { pass(job), pass(job), #[weight(2)] pass(job), pass(job) } }
            "shuffle of 4", 4 => { shuffle { pass(job), pass(job), pass(job), pass(job) } }
            "utility of 4", 1 => {
                utility { #[score(bb.count)] pass(job), #[score(3)] pass(job), #[score(2)] pass(job), #[score(1)] pass(job) }
            }
            "match", 1 => { match bb.goal { Some(_) => pass(job), None => fail(job) } }
            "when", 1 => { #[when(bb.yes)] pass(job) }
            "when, with a binding", 1 => { #[when(let Some(goal) = bb.goal)] { goal > 0 && pass(job) } }
            "cooldown", 1 => { #[cooldown(10ms)] pass(job) }
            "cooldown, on a key", 1 => { #[cooldown(10ms, key = bb.timer)] pass(job) }
            "chance", 1 => { selector { #[chance(0.5)] pass(job), pass(job) } }
            "time_limit", 1 => { #[time_limit(1s)] pass(job) }
            "invert", 1 => { #[invert] pass(job) }
            "force_success", 1 => { #[force_success] fail(job) }
            "forever", 1 => { #[forever] pass(job) }
            "repeat", 1 => { #[repeat(4)] pass(job) }
            "retry", 1 => { #[retry(4)] fail(job) }
            "repeat_while", 1 => { #[repeat_while(bb.yes)] pass(job) }
            "local", 1 => { #[local(ready: bool = job.yes)] { ready && pass(job) } }
            "service", 2 => { #[service(note(job), every = 20ms)] pass(job) }
            "wait", 1 => { #[forever] sequence { wait(20ms), pass(job) } }
            "wait, with a deviation", 1 => { #[forever] sequence { wait(10ms, deviation = 5ms), pass(job) } }
            "until", 1 => { sequence { until(bb.yes), pass(job) } }
            "keep", 1 => { #[keep(runs: u8 = 0)] { runs ^= 1; pass(job) } }
            "a user's service", 3 => { #[service(Counting(job), every = 1s)] pass(job) }
            "a user's decorator", 2 => { #[decorator(Around(job))] pass(job) }
            "a user's composite of 4", 4 => { InOrder { pass(job), pass(job), pass(job), pass(job) } }
            "subtree", 1 => { Passes(job) }
        }

        "Above a leaf that is running" after nothing {
            "leaf", 1 => { run(job) }
            "task with hooks", 1 => { Hooked::new(true)(job) }
            "sequence", 1 => { sequence { pass(job), run(job) } }
            "selector", 1 => { selector { fail(job), run(job) } }
            "selector, with an observer", 1 => { selector { #[when(bb.flag, abort = both)] pass(job), run(job) } }
            "selector, with a polled observer", 1 => { selector { #[when(!job.yes, abort = both)] pass(job), run(job) } }
            "parallel of 4", 4 => { parallel { run(job), run(job), run(job), run(job) } }
            "race of 4", 4 => { race { run(job), run(job), run(job), run(job) } }
            "simple_parallel", 2 => { simple_parallel { run(job), run(job) } }
            "random", 1 => { random { run(job), run(job) } }
            "utility", 1 => { utility { #[score(bb.count)] run(job), #[score(1)] run(job) } }
            "match", 1 => { match bb.goal { Some(_) => run(job), None => fail(job) } }
            "when", 1 => { #[when(bb.yes, abort = self)] run(job) }
            "when, polled", 1 => { #[when(job.yes, abort = self)] run(job) }
            "when, on a shared board", 1 => { #[when(squad.yes, abort = self)] run(job) }
            "when, notify = value", 1 => { #[when(bb.goal.is_some(), abort = self, notify = value)] run(job) }
            "cooldown", 1 => { #[cooldown(1s)] run(job) }
            "time_limit", 1 => { #[time_limit(YEARS)] run(job) }
            "service, not due", 1 => { #[service(note(job), every = YEARS)] run(job) }
            "service, due", 2 => { #[service(note(job), every = 20ms)] run(job) }
            "a user's decorator", 2 => { #[decorator(Around(job))] run(job) }
            "a user's composite", 1 => { InOrder { pass(job), run(job) } }
            "subtree, with a when", 1 => { Runs(bb, job) }
            "subtree, with a when on a lent key", 1 => { Follows(&bb.goal, job) }
        }

        "Asleep" after nothing {
            "idle", 0 => { idle }
            "wait", 0 => { wait(YEARS) }
            "task", 0 => { Dozes(bb.flag) }
            "until", 0 => { until(bb.flag) }
            "until, polled", 0 => { until(!job.yes) }
            "until, on a shared board", 0 => { until(squad.flag) }
        }

        "A write to a key, then a tick" after flip {
            "unwatched", 0 => { until(!bb.yes) }
            "watched, with no effect", 0 => { until(bb.flag && !bb.yes) }
            "an abort and a start", 3 => {
                selector { #[when(bb.flag, abort = both)] Hooked::new(true)(job), Hooked::new(true)(job) }
            }
            "another arm of a match", 3 => {
                match bb.flag { true => Hooked::new(true)(job), false => Hooked::new(true)(job) }
            }
        }

        "A write to a shared board, then a tick" after flip_shared {
            "unwatched", 0 => { until(!squad.yes) }
            "watched, with no effect", 0 => { until(squad.flag && !squad.yes) }
            "an abort and a start", 3 => {
                selector { #[when(squad.flag, abort = both)] Hooked::new(true)(job), Hooked::new(true)(job) }
            }
        }

        "A message, then a tick" after send {
            "taken on entry", 1 => { #[on(size = bb.inbox)] { size > 0 && pass(job) } }
            "taken by pre-emption", 1 => {
                #[forever]
                selector { #[on(size = bb.inbox, abort = lower_priority)] { size > 0 && pass(job) }, idle }
            }
        }
    }
}
