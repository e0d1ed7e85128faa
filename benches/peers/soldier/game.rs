//! The soldier's keys, body, senses and instant actions.

use crate::harness::{Game, Rng};
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
pub struct Memory {
    pub health: u8,
    pub medkits: u8,
    pub ammo: u8,
    pub magazines: u8,
    pub fatigue: u8,
    /// A grenade has landed nearby.
    pub danger: bool,
    pub enemy: bool,
    /// The distance to the enemy.
    pub range: u8,
    pub noise: bool,
}

pub struct Body {
    rng: Rng,
    pub steps: u32,
    pub shots: u32,
    pub blows: u32,
    pub grenades: u32,
    pub shouts: u32,
}

/// What a soldier can be doing, most urgent first.
#[derive(Clone, Copy, PartialEq)]
pub enum Branch {
    Dodge,
    Recover,
    Fight,
    Search,
    Routine,
}

impl Memory {
    /// The first branch whose condition holds.
    #[inline]
    pub fn branch(&self) -> Branch {
        if self.danger {
            Branch::Dodge
        } else if self.health < 30 {
            Branch::Recover
        } else if self.enemy {
            Branch::Fight
        } else if self.noise {
            Branch::Search
        } else {
            Branch::Routine
        }
    }

    #[inline]
    pub fn perceive(&mut self, body: &mut Body) {
        perceive(&mut self.enemy, &mut self.noise, &mut self.danger, &mut self.health, body);
    }
}

#[inline]
pub fn perceive(enemy: &mut bool, noise: &mut bool, danger: &mut bool, health: &mut u8, body: &mut Body) {
    match (*enemy, body.rng.below(200)) {
        (false, 0..4) => *enemy = true,
        (false, 4..7) => *noise = true,
        (true, 0..6) => (*enemy, *noise) = (false, true),
        (true, 6..26) => *health = health.saturating_sub(15),
        (true, 26..30) => *danger = true,
        _ => {}
    }
}

/// The enemy comes closer or backs off.
#[inline]
pub fn track(range: &mut u8, body: &mut Body) {
    *range = (*range + body.rng.below(5) as u8).saturating_sub(2).min(20);
}

#[inline]
pub fn tire(fatigue: &mut u8) {
    *fatigue = fatigue.saturating_add(1);
}

#[inline]
pub fn fire(ammo: &mut u8, body: &mut Body) {
    *ammo -= 1;
    body.shots += 1;
}

pub struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = ();
    const HEAD_START: u32 = 200;

    /// A run is short, so soldiers begin in the mixture of situations that a long one would reach.
    fn spawn(mut rng: Rng) -> (Memory, Body) {
        let mut below = |bound| rng.below(bound) as u8;
        let memory = Memory {
            health: 20 + below(81),
            medkits: below(3),
            ammo: below(9),
            magazines: below(4),
            fatigue: below(40),
            danger: false,
            enemy: below(3) == 0,
            range: below(21),
            noise: below(4) == 0,
        };
        (memory, Body { rng, steps: 0, shots: 0, blows: 0, grenades: 0, shouts: 0 })
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.steps, body.shots, body.blows, body.grenades, body.shouts]
    }
}
