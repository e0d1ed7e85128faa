//! `churn`: eight guarded instant branches, with an unpredictable winner on each tick. It shows the cost of a search.

use crate::bhv_nodes::{self, selector};
use crate::bonsai_nodes::{self, race};
use crate::harness::{Game, Rng, Workload, each, each::Actor, trees};
use bhv::{Bhv, BhvExt, action};
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
struct Memory {
    urge: u8,
}

struct Body {
    rng: Rng,
    wins: [u32; 8],
}

tree! {
    struct Churn(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.urge == 0)] body.wins[0] += 1,
            #[when(bb.urge == 1)] body.wins[1] += 1,
            #[when(bb.urge == 2)] body.wins[2] += 1,
            #[when(bb.urge == 3)] body.wins[3] += 1,
            #[when(bb.urge == 4)] body.wins[4] += 1,
            #[when(bb.urge == 5)] body.wins[5] += 1,
            #[when(bb.urge == 6)] body.wins[6] += 1,
            #[when(bb.urge == 7)] body.wins[7] += 1,
        }
    }
}

fn hand(_: &mut (), bb: &mut Memory, body: &mut Body, _: &()) {
    match bb.urge {
        0 => body.wins[0] += 1,
        1 => body.wins[1] += 1,
        2 => body.wins[2] += 1,
        3 => body.wins[3] += 1,
        4 => body.wins[4] += 1,
        5 => body.wins[5] += 1,
        6 => body.wins[6] += 1,
        7 => body.wins[7] += 1,
        _ => {}
    }
}

fn with_bhv() -> impl Bhv<Context = Actor<Rules>> {
    fn branch<const N: usize>() -> impl Bhv<Context = Actor<Rules>> {
        action(|a: &mut Actor<Rules>| a.body.wins[N] += 1).run_if(|a| usize::from(a.bb.urge) == N)
    }
    selector![
        branch::<0>(),
        branch::<1>(),
        branch::<2>(),
        branch::<3>(),
        branch::<4>(),
        branch::<5>(),
        branch::<6>(),
        branch::<7>(),
    ]
}

struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();
    const STIRS: bool = true;

    fn spawn(rng: Rng) -> (Memory, Body) {
        (Memory::default(), Body { rng, wins: [0; 8] })
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        body.wins
    }

    fn stir(bb: &mut Memory, body: &mut Body) {
        bb.urge = body.rng.below(8) as u8;
    }

    fn stir_board(bb: &mut Board<Memory>, body: &mut Body) {
        *bb.get_mut(Memory::URGE) = body.rng.below(8) as u8;
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, ()>("hand", hand),
        bhv_nodes::contender(with_bhv),
        bonsai_nodes::instant::<Rules, (), u8>(
            || race(0..8),
            |&branch, a| {
                if a.bb.urge == branch {
                    a.body.wins[usize::from(branch)] += 1;
                }
            },
        ),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Churn))
}
