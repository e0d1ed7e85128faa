//! `deep`: a task that runs below 16 composites. It shows the cost of depth.

use crate::bhv_nodes::{self, selector, sequence};
use crate::bonsai_nodes::{self, SUCCESS, check};
use crate::harness::{Game, Rng, Workload, each, each::Actor, trees};
use bhv::{Bhv, action, async_action, cond};
use bonsai_bt::{Action, BT, RUNNING, Select, Sequence};
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
struct Memory {
    done: bool,
}

#[derive(Default)]
struct Body {
    floors: u32,
    digs: u32,
}

fn dig(body: &mut Body) -> Status {
    body.digs += 1;
    Status::Running
}

tree! {
    struct Deep(bb: &mut Board<Memory>, body: &mut Body) {
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
        selector { bb.done, sequence { body.floors += 1,
            dig(body),
        }}}}}}}}}}}}}}}}
    }
}

fn hand(at_bottom: &mut bool, bb: &mut Memory, body: &mut Body, _: &()) {
    if !*at_bottom {
        if bb.done {
            return;
        }
        body.floors += 8;
        *at_bottom = true;
    }
    body.digs += 1;
}

type Cx = Actor<Rules>;

fn with_bhv() -> impl Bhv<Context = Cx> {
    fn floor(below: impl Bhv<Context = Cx> + 'static) -> impl Bhv<Context = Cx> {
        selector![cond(|a: &Cx| a.bb.done), sequence![action(|a: &mut Cx| a.body.floors += 1), below]]
    }
    let dig = async_action(|a: &mut Cx| {
        a.body.digs += 1;
        bhv::Status::Running
    });
    floor(floor(floor(floor(floor(floor(floor(floor(dig))))))))
}

#[derive(Clone, Copy)]
enum Act {
    IsDone,
    Descend,
    Dig,
}

fn with_bonsai() -> BT<Act, ()> {
    let floor = |below, _| Select(vec![Action(Act::IsDone), Sequence(vec![Action(Act::Descend), below])]);
    BT::new((0..8).fold(Action(Act::Dig), floor), ())
}

struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();

    fn spawn(_: Rng) -> (Memory, Body) {
        Default::default()
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.floors, body.digs]
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, bool>("hand", hand),
        bhv_nodes::contender(with_bhv),
        bonsai_nodes::contender::<Rules, (), _>(
            with_bonsai,
            |_, _| false,
            |act, _, a, _| match act {
                Act::IsDone => check(a.bb.done),
                Act::Descend => {
                    a.body.floors += 1;
                    SUCCESS
                }
                Act::Dig => {
                    a.body.digs += 1;
                    RUNNING
                }
            },
        ),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Deep))
}
