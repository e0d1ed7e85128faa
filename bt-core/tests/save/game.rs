//! One agent in a world that does things to it at random.

use crate::trees::{Beacon, Fight, Log, Memory, Mood, Sentry, Shift, Squad, Villager};
use bt_core::{Rng, Tick, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt::Debug, hash::Hash};

type Params<'a> = (&'a mut Board<Memory>, &'a mut Board<Squad>, &'a mut Log);

pub trait Brain: Tree + Clone + Debug + Eq + Hash + Serialize + DeserializeOwned {
    fn born(seed: u64) -> Self;
    fn think(&mut self, millis: u32, params: Params) -> Status;
    fn halt(&mut self, params: Params) -> Poll<()>;
}

macro_rules! brains {
    ($($tree:ty: $time:expr),*) => {$(
        impl Brain for $tree {
            fn born(seed: u64) -> Self {
                Self::seeded(seed)
            }

            fn think(&mut self, millis: u32, params: Params) -> Status {
                Tick::tick_at(self, $time(millis), params)
            }

            fn halt(&mut self, params: Params) -> Poll<()> {
                Tick::stop(self, params)
            }
        }
    )*};
}

fn duration(millis: u32) -> Duration {
    Duration::from_millis(u64::from(millis) + 5000)
}

/// The clock wraps during a run.
fn wrapping(millis: u32) -> u32 {
    millis.wrapping_sub(3000)
}

brains!(Sentry: duration, Villager: duration, Shift<Fight>: duration, Beacon: wrapping);

/// Calls a function once with each tree as its type parameter.
macro_rules! for_each_tree {
    ($function:ident) => {{
        $function::<crate::trees::Sentry>();
        $function::<crate::trees::Villager>();
        $function::<crate::trees::Shift<crate::trees::Fight>>();
        $function::<crate::trees::Beacon>();
    }};
}

pub(crate) use for_each_tree;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Game<T> {
    pub dice: Rng,
    pub millis: u32,
    pub bb: Board<Memory>,
    pub squad: Board<Squad>,
    pub brain: T,
}

impl<T: Brain> Game<T> {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Rng::seeded(!seed),
            millis: 0,
            bb: Board::default(),
            squad: Board::default(),
            brain: T::born(seed),
        }
    }

    /// Runs the tree, and gives all that it did. The world writes afterwards, so a save has unread changes.
    pub fn step(&mut self) -> Log {
        let mut log = Log::new();
        self.millis += [0, 50, 100, 100, 100, 100, 150, 400][self.dice.below(8) as usize];
        let params = (&mut self.bb, &mut self.squad, &mut log);
        let result = match self.dice.below(40) {
            0 => format!("{:?}", self.brain.halt(params)),
            _ => format!("{:?}", self.brain.think(self.millis, params)),
        };
        log.push(result);
        self.brain.visit_active(|node| {
            let id = node.tree().nodes.iter().position(|info| std::ptr::eq(info, node.info())).unwrap();
            log.push(format!("{}.{id}", node.tree().name));
        });
        // Twenty writes overrun a board's log.
        for _ in 0..[0, 0, 0, 0, 0, 1, 1, 1, 2, 20][self.dice.below(10) as usize] {
            self.write();
        }
        log
    }

    fn write(&mut self) {
        let (bb, number) = (&mut self.bb, self.dice.below(10) as u8);
        match self.dice.below(7) {
            0 => bb.set(Memory::ENEMY, (number < 4).then_some(number)),
            1 => bb.set(Memory::HEALTH, number),
            2 => bb.set(Memory::MOOD, [Mood::Calm, Mood::Angry(number), Mood::Bored][usize::from(number % 3)]),
            3 => bb.set(Memory::BELL, number),
            4 => number % 2 == 0 && bb.get_mut(Memory::INBOX).push(number).is_ok(),
            5 => bb.ticket.is_some_and(|ticket| bb.get_mut(Memory::ARRIVED).finish(ticket, number < 7)),
            _ => self.squad.set(Squad::ALARM, number < 5),
        };
    }

    pub fn run(&mut self, steps: usize) -> Vec<Log> {
        (0..steps).map(|_| self.step()).collect()
    }
}

pub fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let json = serde_json::to_string(value).unwrap();
    serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error} in {json}"))
}

pub fn through_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}
