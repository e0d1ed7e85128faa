//! The guard's game, and the state machine that a good programmer writes first.
//!
//! This file needs only `core` and `bt_core`, so that firmware and WebAssembly builds can include it. A frame is 20 ms.

use bt_core::prelude::*;

/// An xorshift32 stream.
#[derive(Clone, Copy)]
pub struct Rng(u32);

impl Rng {
    /// Neighbouring seeds give unrelated streams.
    pub const fn new(seed: u32) -> Self {
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9);
        Self((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) | 1)
    }

    /// Draws from `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 % bound
    }
}

/// What a guard knows.
#[derive(Blackboard)]
pub struct Memory {
    /// Below 20, the guard flees.
    pub health: u8,
    /// The rounds in its gun.
    pub ammo: u8,
    /// It sees an intruder.
    pub target: bool,
    /// It has lost one from sight.
    pub last_seen: bool,
}

impl Memory {
    /// A fresh guard's.
    pub const START: Self = Self { health: 100, ammo: 6, target: false, last_seen: false };

    /// The first branch whose condition holds.
    #[inline]
    pub fn branch(&self) -> Branch {
        if self.health < 20 {
            Branch::Flee
        } else if self.target {
            Branch::Fight
        } else if self.last_seen {
            Branch::Search
        } else {
            Branch::Patrol
        }
    }

    /// Calls [`sense`] on these keys.
    #[inline]
    pub fn sense(&mut self, body: &mut Body) {
        sense(&mut self.health, &mut self.target, &mut self.last_seen, body);
    }
}

/// A guard's luck, and the game's counters.
pub struct Body {
    /// Decides what it senses.
    pub rng: Rng,
    /// The steps that it has taken.
    pub steps: u32,
    /// The shots that it has fired.
    pub shots: u32,
}

impl Body {
    /// A guard that has done nothing yet.
    pub const fn new(rng: Rng) -> Self {
        Self { rng, steps: 0, shots: 0 }
    }
}

/// Gains a target, loses it, or is hurt by it. It runs five times a second.
#[inline]
pub fn sense(health: &mut u8, target: &mut bool, last_seen: &mut bool, body: &mut Body) {
    let roll = body.rng.below(100);
    if !*target {
        *target = roll < 3;
    } else if roll < 10 {
        (*target, *last_seen) = (false, true);
    } else if roll < 30 {
        *health = health.saturating_sub(15);
    }
}

/// Takes one step on each of a number of ticks.
pub struct Walk(u8);

#[task]
impl Walk {
    /// A walk of at least one tick.
    pub fn new(ticks: u8) -> Self {
        Self(ticks)
    }

    /// Succeeds with the last step.
    pub fn tick(&mut self, body: &mut Body) -> Status {
        body.steps += 1;
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }
}

/// What a guard can be doing, most urgent first.
#[derive(Clone, Copy, PartialEq)]
pub enum Branch {
    /// Runs away and heals.
    Flee,
    /// Shoots or reloads.
    Fight,
    /// Looks where the intruder was.
    Search,
    /// Walks its round.
    Patrol,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Start,
    Run,
    Heal,
    Reload,
    Close,
    Recoil,
    Approach,
    Look,
    Stroll,
    Stand,
}

/// An enum, a `match`, frame counters, and the conditions checked on every tick.
#[derive(Default)]
pub struct Hand {
    branch: Option<Branch>,
    state: State,
    /// The ticks until the state ends.
    left: u8,
    /// The ticks that pass before the next call of `sense`.
    blind: u8,
}

impl Hand {
    /// Plays one frame.
    #[inline(always)]
    pub fn tick(&mut self, bb: &mut Memory, body: &mut Body) {
        if self.blind == 0 {
            self.blind = 10;
            bb.sense(body);
        }
        self.blind -= 1;
        if self.branch != Some(bb.branch()) {
            return self.choose(bb, body);
        }
        self.left -= 1;
        body.steps += u32::from(self.is_walking());
        if self.left > 0 {
            return;
        }
        match self.state {
            State::Run => self.wait(State::Heal, 50),
            State::Approach => self.wait(State::Look, 50),
            State::Stroll => self.wait(State::Stand, 100),
            State::Close => {
                bb.ammo -= 1;
                body.shots += 1;
                self.wait(State::Recoil, 15);
            }
            State::Heal => {
                bb.health = 100;
                self.choose(bb, body);
            }
            State::Reload => {
                bb.ammo = 6;
                self.choose(bb, body);
            }
            State::Look => {
                bb.last_seen = false;
                self.choose(bb, body);
            }
            State::Start | State::Recoil | State::Stand => self.choose(bb, body),
        }
    }

    fn is_walking(&self) -> bool {
        matches!(self.state, State::Run | State::Close | State::Approach | State::Stroll)
    }

    fn choose(&mut self, bb: &Memory, body: &mut Body) {
        let branch = bb.branch();
        self.branch = Some(branch);
        match branch {
            Branch::Flee => self.walk(State::Run, 40, body),
            Branch::Fight if bb.ammo == 0 => self.wait(State::Reload, 30),
            Branch::Fight => self.walk(State::Close, 10, body),
            Branch::Search => self.walk(State::Approach, 30, body),
            Branch::Patrol => self.walk(State::Stroll, 50, body),
        }
    }

    fn wait(&mut self, state: State, frames: u8) {
        (self.state, self.left) = (state, frames);
    }

    /// The first step is taken at once.
    fn walk(&mut self, state: State, ticks: u8, body: &mut Body) {
        body.steps += 1;
        self.wait(state, ticks - 1);
    }
}

/// The limit: one countdown to the next tick on which anything but a step can happen.
#[derive(Default)]
pub struct Tuned {
    hand: Hand,
    quiet: u8,
    stride: u8,
}

impl Tuned {
    /// Plays one frame.
    #[inline(always)]
    pub fn tick(&mut self, bb: &mut Memory, body: &mut Body) {
        if self.quiet > 0 {
            self.quiet -= 1;
            body.steps += u32::from(self.stride);
            return;
        }
        let hand = &mut self.hand;
        hand.tick(bb, body);
        self.quiet = hand.blind.min(hand.left - 1);
        self.stride = u8::from(hand.is_walking());
        hand.blind -= self.quiet;
        hand.left -= self.quiet;
    }
}
