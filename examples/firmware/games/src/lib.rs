//! The games that the firmware, the WebAssembly module and the host all play. They must end with the same counters.
#![no_std]

#[path = "../../../../benches/peers/guard/game.rs"]
#[allow(dead_code, reason = "the benchmarks have more contenders")]
mod game;
#[path = "../../../../benches/peers/guard/integer.rs"]
mod integer;
mod zoo;

use bt_core::{Board, FixedCrowd};
use game::{Body, Hand, Memory, Rng};
use integer::Guard32;
pub use zoo::Zoo;

/// The length of a game: a little over half an hour.
pub const FRAMES: u32 = 100_000;
const FRAME_MS: u32 = 20;
const SEED: u32 = 7;
const SQUAD_SIZE: usize = 8;

/// An agent and its world.
pub trait Game: Sized {
    /// The size of what decides and what it knows, without the world.
    const BRAIN_BYTES: usize;

    /// The game before its first frame.
    fn new() -> Self;

    /// Plays one frame.
    fn frame(&mut self);

    /// Two numbers that sum up what has happened.
    fn counters(&self) -> [u32; 2];

    /// Plays a whole game, and gives its counters.
    fn play() -> [u32; 2] {
        let mut game = Self::new();
        for _ in 0..FRAMES {
            game.frame();
        }
        game.counters()
    }
}

/// The guard, as a tree. It counts steps and shots.
pub struct TreeGuard(Guard32, Board<Memory>, Body);

impl Game for TreeGuard {
    const BRAIN_BYTES: usize = size_of::<Guard32>() + size_of::<Board<Memory>>();

    fn new() -> Self {
        Self(Guard32::new(), Board::new(Memory::START), Body::new(Rng::new(SEED)))
    }

    fn frame(&mut self) {
        self.0.tick(FRAME_MS, &mut self.1, &mut self.2);
    }

    fn counters(&self) -> [u32; 2] {
        [self.2.steps, self.2.shots]
    }
}

/// The same guard, as a hand-written state machine.
pub struct HandGuard(Hand, Memory, Body);

impl Game for HandGuard {
    const BRAIN_BYTES: usize = size_of::<Hand>() + size_of::<Memory>();

    fn new() -> Self {
        Self(Hand::default(), Memory::START, Body::new(Rng::new(SEED)))
    }

    fn frame(&mut self) {
        self.0.tick(&mut self.1, &mut self.2);
    }

    fn counters(&self) -> [u32; 2] {
        [self.2.steps, self.2.shots]
    }
}

/// Eight guards in a crowd that needs no heap. It counts all their steps and shots.
pub struct Squad(FixedCrowd<Guard32, (Board<Memory>, Body), SQUAD_SIZE>);

impl Game for Squad {
    const BRAIN_BYTES: usize = size_of::<Self>() - size_of::<[Body; SQUAD_SIZE]>();

    fn new() -> Self {
        let mut crowd = FixedCrowd::fixed();
        let mut seed = SEED;
        while crowd.try_add(Guard32::new(), (Board::new(Memory::START), Body::new(Rng::new(seed)))).is_ok() {
            seed += 1;
        }
        Self(crowd)
    }

    fn frame(&mut self) {
        self.0.tick(FRAME_MS, ());
    }

    fn counters(&self) -> [u32; 2] {
        self.0.iter().fold([0, 0], |[steps, shots], (_, (_, body))| [steps + body.steps, shots + body.shots])
    }
}

/// Nothing at all. Its firmware's size is taken off the others'.
pub struct Empty;

impl Game for Empty {
    const BRAIN_BYTES: usize = 0;

    fn new() -> Self {
        Self
    }

    fn frame(&mut self) {}

    fn counters(&self) -> [u32; 2] {
        [0, 0]
    }
}
