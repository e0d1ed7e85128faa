//! What game code does outside a tick.

use crate::Case;
use crate::fixture::{Fixture, Job, Memory, note, run};
use bt_core::{Crowd, prelude::*};
use std::hint::black_box;

tree! {
    struct Spawned(bb: &mut Board<Memory>, job: &mut Job) {
        #[service(note(job), every = 200ms, deviation = 50ms)]
        #[forever]
        selector {
            #[when(bb.flag, abort = both)]
            wait(1s),
            #[when(bb.yes, abort = both)]
            sequence { run(job), wait(1s) },
            idle,
        }
    }
}

fn case(group: &'static str, name: &'static str, work: u32, step: impl Fn(&mut Fixture) + 'static) -> Case {
    Case::new((group, name, work), (), move |(), f| step(f))
}

pub fn cases() -> Vec<Case> {
    let (board, spawn) = ("Boards, with no tick", "Spawning");
    vec![
        case(board, "nothing: the cost of the timing loop", 0, |_| {}),
        case(board, "set, to an equal value", 0, |f| f.job.work += u32::from(f.bb.set(Memory::YES, true))),
        case(board, "set", 1, |f| f.job.work += u32::from(f.bb.set(Memory::FLAG, !f.bb.flag))),
        case(board, "get_mut", 0, |f| *f.bb.get_mut(Memory::FLAG) ^= true),
        case(board, "values_mut", 0, |f| f.bb.values_mut().flag ^= true),
        case(board, "push and pop a message", 1, |f| {
            let _ = f.bb.get_mut(Memory::INBOX).push(1);
            f.job.work += black_box(&mut f.bb).get_mut(Memory::INBOX).pop().map_or(0, u32::from);
        }),
        case(board, "open, finish and take a reply", 1, |f| {
            let ticket = f.bb.get_mut(Memory::REPLY).open();
            black_box(&mut f.bb).get_mut(Memory::REPLY).finish(ticket, 1);
            f.job.work += black_box(&mut f.bb).get_mut(Memory::REPLY).take().map_or(0, u32::from);
        }),
        Case::new((board, "a write, and a watcher's look", 1), Watcher::new(), |watcher, f| {
            *f.bb.get_mut(Memory::FLAG) ^= true;
            f.job.work += u32::from(watcher.changes(black_box(&f.bb)).contains(Memory::FLAG));
        }),
        Case::new((spawn, "a board", 0), Board::new(Memory::default()), |bb, _| *bb = Board::new(Memory::default())),
        Case::new((spawn, "a seeded tree", 0), Spawned::seeded(0), |tree, f| {
            *tree = Spawned::seeded(f.bb.count.into());
        }),
        Case::new((spawn, "a seeded tree, its first tick and stop_now", 2), Spawned::seeded(0), |tree, f| {
            *tree = Spawned::seeded(f.bb.count.into());
            black_box(&mut *tree).tick(f.dt, &mut f.bb, &mut f.job);
            black_box(tree).stop_now(&mut f.bb, &mut f.job);
        }),
        Case::new((spawn, "a crowd's add, first frame and remove", 2), Crowd::new(), |crowd, f| {
            let handle =
                crowd.add(Spawned::seeded(f.bb.count.into()), (Board::new(Memory { yes: true, ..Memory::default() }),));
            crowd.tick(f.dt, (&mut f.job,));
            black_box(crowd.remove(handle, (&mut f.job,)));
        }),
    ]
}
