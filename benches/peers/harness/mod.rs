//! What every workload is built from: a [`Game`], and the contenders that play it.

pub mod crowd;
pub mod each;
mod heap;
pub mod measure;
pub mod report;
pub mod targets;

pub use crate::guard::game::Rng;
use bt_core::prelude::*;
use std::{hint::black_box, time::Duration};

/// The length of a frame.
pub const DT: Duration = Duration::from_millis(20);

/// The length of `count` frames.
pub fn frames(count: u8) -> Duration {
    Duration::from_millis(20 * u64::from(count))
}

/// The rules that all of a workload's contenders share. Each write from outside has two forms: for plain data, and
/// for a board.
pub trait Game: 'static {
    type Memory: Blackboard;
    type Body;
    /// What all the agents see.
    type World: Default;

    /// Each agent first runs alone for up to this many ticks, so that agents are out of step.
    const HEAD_START: u32 = 0;
    /// The world repeats its work after this many frames, so only whole beats are timed.
    const BEAT: u32 = 1;
    /// Whether the game has a `stir`. A crowd that is lent out for one has to look at every agent.
    const STIRS: bool = false;
    /// A random agent is touched once in this many agent-ticks.
    const TOUCH_EVERY: Option<u32> = None;

    fn spawn(rng: Rng) -> (Self::Memory, Self::Body);
    /// What the agent has done so far.
    fn counters(body: &Self::Body) -> impl IntoIterator<Item = u32>;

    /// Runs at the start of each frame.
    fn advance(_: &mut Self::World) {}

    /// Runs before each of an agent's ticks.
    fn stir(_: &mut Self::Memory, _: &mut Self::Body) {}
    fn stir_board(_: &mut Board<Self::Memory>, _: &mut Self::Body) {}

    /// A rare event from outside. Every agent also gets one after the timing, to show that it still reacts.
    fn touch(_: &mut Self::Memory, _: &mut Self::Body) {}
    fn touch_board(_: &mut Board<Self::Memory>, _: &mut Self::Body) {}
}

/// One contender's agents.
pub trait Population {
    fn frame(&mut self, dt: Duration);
    fn touch_all(&mut self);
    /// Each counter, summed over the agents.
    fn counters(&self) -> Vec<u64>;

    /// All timed work happens here. The optimiser can neither merge frames nor treat `dt` as a constant.
    #[inline(never)]
    fn play(&mut self, frames: u32) {
        let dt = black_box(DT);
        for _ in 0..frames {
            black_box(&mut *self).frame(dt);
        }
    }
}

/// One way to play a game.
pub struct Contender {
    pub name: &'static str,
    pub spawn: Box<dyn Fn(u32) -> Box<dyn Population>>,
}

/// A game and all the ways to play it. The first contender's counters are the reference.
pub struct Workload {
    pub name: &'static str,
    pub beat: u32,
    pub contenders: Vec<Contender>,
}

impl Workload {
    pub fn new<G: Game>(name: &'static str, others: Vec<Contender>, trees: [Contender; 3]) -> Self {
        Self { name, beat: G::BEAT, contenders: others.into_iter().chain(trees).collect() }
    }
}

/// The contenders `tree`, `crowd` and `crowd2`, for a tree whose header is a board, a body, and these fields of the world.
macro_rules! trees {
    ($game:ty, $tree:ident $(, $shared:ident)*) => {{
        use $crate::harness::{Game, crowd, each};
        // A game has one call of `tick`, in its loop. The head start must not turn that into a call of a shared copy.
        let tick = std::convert::identity(
            #[inline(always)]
            |tree: &mut $tree, dt, agent: &mut each::Recorded<$game>, _world: &<$game as Game>::World| {
                tree.tick(dt, &mut agent.bb, &mut agent.body, $(&_world.$shared),*);
            },
        );
        [
            each::contender::<$game, _, _>("tree", $tree::new, tick),
            crowd::contender("crowd", $tree::new, tick, |crowd, dt, _world| crowd.tick(dt, ($(&_world.$shared,)*))),
            crowd::contender("crowd2", $tree::new, tick, |crowd, dt, _world| crowd.par_tick(dt, ($(&_world.$shared,)*))),
        ]
    }};
}

pub(crate) use trees;

/// The other crates.
pub const PEERS: [&str; 2] = ["bhv", "bonsai"];

/// Chooses the agents that are touched, the same ones for every contender.
struct Touches {
    rng: Rng,
    owed: u32,
}

impl Touches {
    fn new() -> Self {
        Self { rng: Rng::new(u32::MAX), owed: 0 }
    }

    #[inline]
    fn frame<G: Game>(&mut self, agents: usize, mut touch: impl FnMut(usize)) {
        let Some(every) = G::TOUCH_EVERY else { return };
        self.owed += agents as u32;
        while self.owed >= every {
            self.owed -= every;
            touch(self.rng.below(agents as u32) as usize);
        }
    }
}

fn sum_counters<'a, G: Game>(bodies: impl Iterator<Item = &'a G::Body>) -> Vec<u64> {
    let mut sums = Vec::new();
    for (index, count) in bodies.flat_map(|body| G::counters(body).into_iter().enumerate()) {
        sums.resize(sums.len().max(index + 1), 0);
        sums[index] += u64::from(count);
    }
    sums
}
