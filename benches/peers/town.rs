//! `town`: about one citizen in a hundred has anything due in a frame. It shows whether the cost follows those that
//! are awake. The game also alarms a few from outside.

use crate::bhv_nodes::{self, forever, reactive, selector, sequence, wait, wait_for};
use crate::bonsai_nodes::{self, Reply, SUCCESS, check, count, select, steps};
use crate::harness::{Game, Rng, Workload, each, each::Actor, frames, trees};
use bhv::{Bhv, BhvExt, action, cond};
use bonsai_bt::{BT, Wait};
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
struct Memory {
    alarmed: bool,
    hunger: u8,
    /// How many frames the present job takes.
    job: u8,
}

struct Body {
    rng: Rng,
    frights: u32,
    meals: u32,
    jobs: u32,
}

impl Body {
    fn find_job(&mut self) -> u8 {
        self.jobs += 1;
        50 + self.rng.below(111) as u8
    }
}

tree! {
    struct Citizen(bb: &mut Board<Memory>, body: &mut Body) {
        #[forever]
        selector {
            #[when(bb.alarmed, abort = both)]
            sequence { body.frights += 1, wait(2s), bb.alarmed = false },
            #[when(bb.hunger >= 5)]
            sequence { body.meals += 1, wait(2s), bb.hunger = 0 },
            sequence { bb.job = body.find_job(), wait(frames(bb.job)), bb.hunger += 1 },
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Start,
    Hide,
    Eat,
    Work,
}

#[derive(Default)]
struct Hand {
    state: State,
    left: u8,
}

impl Hand {
    #[inline(always)]
    fn tick(&mut self, bb: &mut Memory, body: &mut Body, _: &()) {
        if bb.alarmed == (self.state == State::Hide) {
            if self.left > 1 {
                self.left -= 1;
                return;
            }
            match self.state {
                State::Start => {}
                State::Hide => bb.alarmed = false,
                State::Eat => bb.hunger = 0,
                State::Work => bb.hunger += 1,
            }
        }
        (self.state, self.left) = if bb.alarmed {
            body.frights += 1;
            (State::Hide, 100)
        } else if bb.hunger >= 5 {
            body.meals += 1;
            (State::Eat, 100)
        } else {
            (State::Work, body.find_job())
        };
    }
}

type Cx = Actor<Rules>;

fn with_bhv() -> impl Bhv<Context = Cx> {
    forever(reactive![
        sequence![action(|a: &mut Cx| a.body.frights += 1), wait(100), action(|a: &mut Cx| a.bb.alarmed = false)]
            .run_if(|a| a.bb.alarmed),
        selector![
            sequence![
                cond(|a: &Cx| a.bb.hunger >= 5),
                action(|a: &mut Cx| a.body.meals += 1),
                wait(100),
                action(|a: &mut Cx| a.bb.hunger = 0),
            ],
            sequence![
                action(|a: &mut Cx| a.bb.job = a.body.find_job()),
                wait_for(|a: &Cx| a.bb.job),
                action(|a: &mut Cx| a.bb.hunger += 1),
            ],
        ],
    ])
}

#[derive(Clone, Copy)]
enum Act {
    IsAlarmed,
    Fright,
    Calm,
    IsHungry,
    Meal,
    Sated,
    FindJob,
    Work,
    Tire,
}

fn with_bonsai() -> BT<Act, ()> {
    use Act::*;
    select(vec![
        steps![IsAlarmed, Fright, Wait(100.0), Calm],
        steps![IsHungry, Meal, Wait(100.0), Sated],
        steps![FindJob, Work, Tire],
    ])
}

#[derive(Default)]
struct Notes {
    alarmed: Option<bool>,
    work: u8,
}

fn act(act: &Act, entered: bool, Actor { bb, body, extra }: &mut Actor<Rules, Notes>, _: &()) -> Reply {
    match act {
        Act::IsAlarmed => {
            extra.alarmed = Some(bb.alarmed);
            return check(bb.alarmed);
        }
        Act::IsHungry => return check(bb.hunger >= 5),
        Act::Work => return count(bb.job + 1, entered, &mut extra.work),
        Act::Fright => body.frights += 1,
        Act::Calm => bb.alarmed = false,
        Act::Meal => body.meals += 1,
        Act::Sated => bb.hunger = 0,
        Act::FindJob => bb.job = body.find_job(),
        Act::Tire => bb.hunger += 1,
    }
    SUCCESS
}

struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();
    const HEAD_START: u32 = 200;
    const TOUCH_EVERY: Option<u32> = Some(2000);

    fn spawn(rng: Rng) -> (Memory, Body) {
        (Memory::default(), Body { rng, frights: 0, meals: 0, jobs: 0 })
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.frights, body.meals, body.jobs]
    }

    fn touch(bb: &mut Memory, _: &mut Body) {
        bb.alarmed = true;
    }

    fn touch_board(bb: &mut Board<Memory>, _: &mut Body) {
        bb.set(Memory::ALARMED, true);
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, Hand>("hand", Hand::tick),
        bhv_nodes::contender(with_bhv),
        bonsai_nodes::contender::<Rules, Notes, _>(with_bonsai, |a, _| a.extra.alarmed != Some(a.bb.alarmed), act),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Citizen))
}
