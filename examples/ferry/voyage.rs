//! The game loop: the crowd thinks, and then the bodies move.

use std::fmt;
use std::time::Instant;

use bt_core::{Crowd, Rng};

use bt_core::navmesh::{Avoidance, MeshError};
use bt_core::prelude::*;
use bt_core::spatial::{Body, Navigation, at_location, vec2};

use crate::deck::{BODY_RADIUS, Deck, HALF_BEAM, LENGTH, STATION_RADIUS};
use crate::passenger::{Activity, Memory, Passenger, Ship};

pub const STEP: Duration = Duration::from_millis(100);
pub const ALARM_AT: Duration = Duration::from_secs(40);

pub struct Voyage {
    pub deck: Deck,
    pub ship: Board<Ship>,
    crowd: Crowd<Passenger, (Board<Memory>, Body)>,
    pub time: Duration,
    /// `None` once a player has taken charge of the alarm.
    pub alarm_at: Option<Duration>,
    pub thinking: Stopwatch,
    pub moving: Stopwatch,
}

impl Voyage {
    /// Boards the passengers at random places. One in ten has a cabin, and a quarter of those forget where it is.
    pub fn new(passengers: u16) -> Result<Self, MeshError> {
        let (deck, mut crowd, mut rng) = (Deck::new()?, Crowd::new(), Rng::seeded(0));
        for number in 0..passengers {
            let position = loop {
                let point = vec2(rng.unit() * LENGTH, (rng.unit() * 2.0 - 1.0) * HALF_BEAM);
                if let Some(position) = deck.mesh.nearest(point) {
                    break position;
                }
            };
            let body = Body { radius: BODY_RADIUS, speed: 1.0 + 0.6 * rng.unit(), ..Body::new(position) };
            let cabin = (number % 10 == 0).then(|| deck.cabins[usize::from(number / 10) % deck.cabins.len()]);
            let memory = Memory { cabin, remembers_cabin: rng.unit() < 0.75, ..Memory::default() };
            crowd.add(Passenger::seeded(number.into()), (Board::new(memory), body));
        }
        Ok(Self {
            deck,
            ship: Board::new(Ship::default()),
            crowd,
            time: Duration::ZERO,
            alarm_at: Some(ALARM_AT),
            thinking: Stopwatch::default(),
            moving: Stopwatch::default(),
        })
    }

    pub fn advance(&mut self) {
        self.time += STEP;
        if Some(self.time) == self.alarm_at {
            self.ship.set(Ship::ALARM, true);
        }
        self.thinking.time(|| self.crowd.tick(STEP, (&self.ship, &self.deck)));
        let bodies = self.crowd.iter_mut().map(|(_, (_, body))| body);
        self.moving.time(|| Avoidance::default().advance(bodies, &self.deck.mesh, STEP));
    }

    pub fn passengers(&self) -> impl Iterator<Item = (&Memory, &Body)> {
        self.crowd.iter().map(|(_, (memory, body))| (&**memory, body))
    }

    pub fn head_counts(&self) -> [(Activity, usize); 6] {
        use Activity::*;

        let count = |activity| self.passengers().filter(|(memory, _)| memory.activity == activity).count();
        [Cabin, Toilet, Idling, Wandering, Evacuating, Mustered].map(|activity| (activity, count(activity)))
    }

    pub fn all_mustered(&self) -> bool {
        self.passengers().all(|(memory, body)| {
            memory.activity == Activity::Mustered && at_location(body, memory.station, STATION_RADIUS)
        })
    }
}

/// The real time that one part of each frame takes.
#[derive(Default)]
pub struct Stopwatch {
    last: Duration,
    worst: Duration,
    total: Duration,
    frames: u32,
}

impl Stopwatch {
    fn time(&mut self, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        self.last = start.elapsed();
        self.worst = self.worst.max(self.last);
        self.total += self.last;
        self.frames += 1;
    }

    pub fn last_ms(&self) -> f32 {
        self.last.as_secs_f32() * 1e3
    }
}

impl fmt::Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2?} a frame on average, {:.2?} at worst", self.total / self.frames.max(1), self.worst)
    }
}
