//! The game loop: the trees think, and then the bodies move.

use std::fmt;

use bt_core::navmesh::{Avoidance, MeshError};
use bt_core::prelude::*;
use bt_core::record::Recorder;
use bt_core::spatial::{Body, Noise, Vec2};

use crate::guard::{Guard, Memory, State};
use crate::intruder::Script;
use crate::level::{self, HIDEOUT, Level, POSTS, SIZE, Tile};

pub const STEP: Duration = Duration::from_millis(25);
const GRAVEL_CARRIES: f32 = 14.0;
const NOISE_LASTS: Duration = Duration::from_millis(400);

/// A change of the guard's state.
pub struct Change {
    pub time: Duration,
    pub state: State,
    pub reason: &'static str,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.1} s  {:<9}  {}", self.time.as_secs_f32(), format!("{:?}", self.state), self.reason)
    }
}

pub struct Game {
    pub level: Level,
    pub guard: Body,
    pub brain: Guard,
    pub memory: Board<Memory>,
    /// `None` once the script has ended, or a player has taken over.
    pub script: Option<Script>,
    pub log: Vec<Change>,
    /// The guard's latest steps, for `--record`.
    pub recorder: Recorder,
    time: Duration,
}

impl Game {
    pub fn new() -> Result<Self, MeshError> {
        Ok(Self {
            level: Level::new()?,
            guard: Body { facing: Vec2::NEG_X, turn_rate: 4.0, ..Body::new(POSTS[3]) },
            brain: Guard::new(),
            memory: Board::new(Memory::default()),
            script: Some(Script::new()),
            log: vec![Change { time: Duration::ZERO, state: State::Idle, reason: "starts the patrol" }],
            recorder: Recorder::new(5000),
            time: Duration::ZERO,
        })
    }

    pub fn play_script(&mut self) {
        while self.script.is_some() {
            self.advance();
        }
    }

    /// Takes the intruder from the script, and sends it in `direction` until told otherwise.
    pub fn steer(&mut self, direction: Option<Vec2>) {
        self.script = None;
        let intruder = &mut self.level.intruder;
        intruder.waypoint = direction.map(|direction| intruder.position + direction * SIZE);
    }

    pub fn advance(&mut self) {
        self.time += STEP;
        let level = &mut self.level;
        self.script.take_if(|script| script.tick(STEP, &mut level.intruder, &level.mesh) != Status::Running);

        let (state, catches) = (self.memory.state, self.memory.catches);
        let history = self.recorder.agent("guard");
        self.brain.tick_traced(history, STEP, &mut self.memory, &mut self.guard, level);
        history.end_tick(&self.brain, &[&self.memory]);
        if self.memory.catches > catches {
            level.intruder = Body { position: HIDEOUT, waypoint: None, ..level.intruder };
            self.log.push(Change { time: self.time, state, reason: "catches the intruder" });
        }

        Avoidance::default().advance([&mut self.guard, &mut level.intruder], &level.mesh, STEP);
        self.make_noise();
        self.note_change(state);
    }

    fn make_noise(&mut self) {
        let Level { intruder, noises, .. } = &mut self.level;
        noises.retain_mut(|noise| {
            noise.age += STEP;
            noise.age < NOISE_LASTS
        });
        if noises.is_empty() && intruder.velocity.length() > 0.5 && level::tile(intruder.position) == Tile::Gravel {
            noises.push(Noise::new(intruder.position, GRAVEL_CARRIES));
        }
    }

    fn note_change(&mut self, before: State) {
        let state = self.memory.state;
        let reason = match (before, state) {
            _ if before == state => return,
            (_, State::Combat) => "sees the intruder",
            (State::Combat, State::Searching) => "loses sight, and goes to look",
            (_, State::Searching) => "hears a noise, and goes to look",
            (_, State::Idle) => "finds nobody, and patrols again",
        };
        self.log.push(Change { time: self.time, state, reason });
    }
}
