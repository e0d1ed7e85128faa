//! `guard`: a small, typical agent.

pub mod game;
pub mod integer;
mod peers;

use crate::harness::{Game, Rng, Workload, each, trees};
use bt_core::prelude::*;
use game::{Body, Hand, Memory, Tuned, Walk, sense};
use integer::Guard32;

tree! {
    pub struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        #[service(sense(&mut bb.health, &mut bb.target, &mut bb.last_seen, body), every = 200ms)]
        #[forever]
        selector {
            #[when(bb.health < 20, abort = both)]
            sequence { Walk::new(40)(body), wait(1s), bb.health = 100 },
            #[when(bb.target, abort = both)]
            selector {
                #[when(bb.ammo == 0)]
                sequence { wait(600ms), bb.ammo = 6 },
                sequence { Walk::new(10)(body), { bb.ammo -= 1; body.shots += 1 }, wait(300ms) },
            },
            #[when(bb.last_seen, abort = both)]
            sequence { Walk::new(30)(body), wait(1s), bb.last_seen = false },
            sequence { Walk::new(50)(body), wait(2s) },
        }
    }
}

struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();
    const HEAD_START: u32 = 200;

    fn spawn(rng: Rng) -> (Memory, Body) {
        (Memory::START, Body::new(rng))
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.steps, body.shots]
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, Hand>(
            "hand",
            #[inline(always)]
            |hand, bb, body, _| hand.tick(bb, body),
        ),
        each::machine::<Rules, Tuned>(
            "tuned",
            #[inline(always)]
            |tuned, bb, body, _| tuned.tick(bb, body),
        ),
        each::contender::<Rules, _, each::Recorded<Rules>>(
            "tree32",
            Guard32::new,
            #[inline(always)]
            |tree, dt, a, _| {
                tree.tick(dt.subsec_millis(), &mut a.bb, &mut a.body);
            },
        ),
        peers::with_bhv::contender(),
        peers::with_bonsai::contender(),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Guard))
}
