//! `storm`: a key flips on every tick, so that one task is aborted and another starts. It shows the cost of an abort.

use crate::bhv_nodes::{self, selector};
use crate::bonsai_nodes::{self, race};
use crate::harness::{Game, Rng, Workload, each, each::Actor, trees};
use bhv::{Bhv, BhvExt, async_action};
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
struct Memory {
    alarm: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Shield,
    Spade,
}

/// How often each tool was taken, used and dropped.
#[derive(Default)]
struct Body {
    taken: [u32; 2],
    used: [u32; 2],
    dropped: [u32; 2],
}

struct Wield(Tool);

#[task]
impl Wield {
    fn new(tool: Tool) -> Self {
        Self(tool)
    }

    fn start(&mut self, body: &mut Body) {
        body.taken[self.0 as usize] += 1;
    }

    fn tick(&mut self, body: &mut Body) -> Status {
        body.used[self.0 as usize] += 1;
        Status::Running
    }

    fn abort(&mut self, body: &mut Body) {
        body.dropped[self.0 as usize] += 1;
    }
}

tree! {
    struct Storm(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.alarm, abort = both)]
            Wield::new(Tool::Shield)(body),
            Wield::new(Tool::Spade)(body),
        }
    }
}

/// The tool in hand. Neither peer has an abort hook that can reach the body, so their actions use this too.
#[derive(Default)]
struct Held(Option<Tool>);

impl Held {
    #[inline]
    fn wield(&mut self, tool: Tool, body: &mut Body) {
        if self.0 != Some(tool) {
            if let Some(old) = self.0.replace(tool) {
                body.dropped[old as usize] += 1;
            }
            body.taken[tool as usize] += 1;
        }
        body.used[tool as usize] += 1;
    }
}

fn with_bhv() -> impl Bhv<Context = Actor<Rules, Held>> {
    // To the selector each tick is a whole run, so that it searches afresh and has nothing to reset.
    let wield = |tool| {
        async_action(move |a: &mut Actor<Rules, Held>| {
            a.extra.wield(tool, &mut a.body);
            bhv::Status::Success
        })
    };
    selector![wield(Tool::Shield).run_if(|a| a.bb.alarm), wield(Tool::Spade)]
}

struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();
    const STIRS: bool = true;
    const BEAT: u32 = 2;

    fn spawn(_: Rng) -> (Memory, Body) {
        Default::default()
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.taken, body.used, body.dropped].into_iter().flatten()
    }

    fn stir(bb: &mut Memory, _: &mut Body) {
        bb.alarm ^= true;
    }

    fn stir_board(bb: &mut Board<Memory>, _: &mut Body) {
        *bb.get_mut(Memory::ALARM) ^= true;
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, Held>(
            "hand",
            #[inline(always)]
            |held, bb, body, _| {
                held.wield(if bb.alarm { Tool::Shield } else { Tool::Spade }, body);
            },
        ),
        bhv_nodes::contender(with_bhv),
        bonsai_nodes::instant::<Rules, Held, _>(
            || race([Tool::Shield, Tool::Spade]),
            |&tool, a| {
                if a.bb.alarm == (tool == Tool::Shield) {
                    a.extra.wield(tool, &mut a.body);
                }
            },
        ),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Storm))
}
