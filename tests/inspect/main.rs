//! Node data, the active path, the trace, the recorder and the test kit.

mod kit;
mod nodes;
mod path;
mod random;
mod recorder;
mod trace;

use bt_core::prelude::*;

const TICK: Duration = Duration::from_millis(100);

#[derive(Blackboard, Clone, Debug, Default, PartialEq)]
struct Memory {
    alarm: bool,
    enemy: Option<u8>,
    ammo: u8,
}

/// Takes until its second call to abort.
#[derive(Default)]
struct Slow(bool);

#[task]
impl Slow {
    fn tick(&mut self) -> Status {
        Status::Running
    }

    fn abort(&mut self) -> Poll<()> {
        if std::mem::replace(&mut self.0, true) { Poll::Ready(()) } else { Poll::Pending }
    }
}

tree! {
    struct Fight(bb: &mut Board<Memory>) {
        selector {
            #[when(let Some(_) = bb.enemy, abort = both, notify = value)]
            simple_parallel {
                #[time_limit(1s)]
                Slow(),
                #[cooldown(300ms)]
                bb.ammo = bb.ammo.wrapping_sub(1),
            },
            false,
        }
    }
}

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        #[service((), every = 1s)]
        #[forever]
        selector {
            #[when(bb.alarm, abort = both)]
            wait(2s),
            Fight(bb),
            idle,
        }
    }
}

type Rig = bt_core::testing::Rig<Guard, Board<Memory>>;

/// A guard that has had one tick, with an empty trace.
fn idle_guard() -> Rig {
    let mut rig = Rig::new(Guard::new(), Board::default(), |tree, trace, dt, bb| tree.tick_traced(trace, dt, bb));
    rig.tick(Duration::ZERO);
    rig.trace.take();
    rig
}
