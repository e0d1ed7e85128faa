//! Contenders that keep their agents in a `Vec`, and tick one after another.

use super::{Contender, DT, Game, Population, Rng, Touches, sum_counters};
use bt_core::prelude::*;
use std::time::Duration;

/// An agent's data. A peer's nodes get nothing else, so they keep in `extra` whatever more they need.
pub struct Actor<G: Game, X = ()> {
    pub bb: G::Memory,
    pub body: G::Body,
    pub extra: X,
}

/// An agent's data, with its keys on a board.
pub struct Recorded<G: Game> {
    pub bb: Board<G::Memory>,
    pub body: G::Body,
}

/// What the game does to an agent, whichever way its keys are stored.
pub trait Data<G: Game> {
    fn new(memory: G::Memory, body: G::Body) -> Self;
    fn stir(&mut self);
    fn touch(&mut self);
    fn body(&self) -> &G::Body;
}

impl<G: Game, X: Default> Data<G> for Actor<G, X> {
    fn new(bb: G::Memory, body: G::Body) -> Self {
        Self { bb, body, extra: X::default() }
    }

    fn stir(&mut self) {
        G::stir(&mut self.bb, &mut self.body);
    }

    fn touch(&mut self) {
        G::touch(&mut self.bb, &mut self.body);
    }

    fn body(&self) -> &G::Body {
        &self.body
    }
}

impl<G: Game> Data<G> for Recorded<G> {
    fn new(memory: G::Memory, body: G::Body) -> Self {
        Self { bb: Board::new(memory), body }
    }

    fn stir(&mut self) {
        G::stir_board(&mut self.bb, &mut self.body);
    }

    fn touch(&mut self) {
        G::touch_board(&mut self.bb, &mut self.body);
    }

    fn body(&self) -> &G::Body {
        &self.body
    }
}

/// Makes `count` agents, and gives each its head start.
pub fn agents<G: Game, B, D: Data<G>>(
    count: u32,
    new: impl Fn() -> B,
    tick: impl Fn(&mut B, Duration, &mut D, &G::World),
) -> impl Iterator<Item = (B, D)> {
    let world = G::World::default();
    (0..count).map(move |index| {
        let mut rng = Rng::new(index);
        let head_start = rng.below(G::HEAD_START + 1);
        let (memory, body) = G::spawn(rng);
        let (mut brain, mut data) = (new(), D::new(memory, body));
        for _ in 0..head_start {
            data.stir();
            tick(&mut brain, DT, &mut data, &world);
        }
        (brain, data)
    })
}

struct Each<G: Game, B, D, F> {
    agents: Vec<(B, D)>,
    world: G::World,
    touches: Touches,
    tick: F,
}

impl<G: Game, B, D: Data<G>, F: Fn(&mut B, Duration, &mut D, &G::World)> Population for Each<G, B, D, F> {
    #[inline]
    fn frame(&mut self, dt: Duration) {
        G::advance(&mut self.world);
        self.touches.frame::<G>(self.agents.len(), |index| self.agents[index].1.touch());
        for (brain, data) in &mut self.agents {
            data.stir();
            (self.tick)(brain, dt, data, &self.world);
        }
    }

    fn touch_all(&mut self) {
        self.agents.iter_mut().for_each(|(_, data)| data.touch());
    }

    fn counters(&self) -> Vec<u64> {
        sum_counters::<G>(self.agents.iter().map(|(_, data)| data.body()))
    }
}

/// Agents with a brain `B` and data `D`.
pub fn contender<G: Game, B: 'static, D: Data<G> + 'static>(
    name: &'static str,
    new: fn() -> B,
    tick: impl Fn(&mut B, Duration, &mut D, &G::World) + Copy + 'static,
) -> Contender {
    let spawn = move |count| -> Box<dyn Population> {
        let agents = agents::<G, B, D>(count, new, tick).collect();
        Box::new(Each::<G, B, D, _> { agents, world: G::World::default(), touches: Touches::new(), tick })
    };
    Contender { name, spawn: Box::new(spawn) }
}

/// A peer's tree. It counts frames, so it needs no `dt`.
pub fn peer<G: Game, X: Default + 'static, B: 'static>(
    name: &'static str,
    new: fn() -> B,
    tick: impl Fn(&mut B, &mut Actor<G, X>, &G::World) + Copy + 'static,
) -> Contender {
    contender::<G, B, _>(
        name,
        new,
        #[inline(always)]
        move |brain, _, actor, world| tick(brain, actor, world),
    )
}

/// A hand-written state machine.
pub fn machine<G: Game, B: Default + 'static>(
    name: &'static str,
    tick: impl Fn(&mut B, &mut G::Memory, &mut G::Body, &G::World) + Copy + 'static,
) -> Contender {
    peer::<G, (), B>(
        name,
        B::default,
        #[inline(always)]
        move |brain, actor, world| tick(brain, &mut actor.bb, &mut actor.body, world),
    )
}
