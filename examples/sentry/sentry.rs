//! A sentry in a corridor, and a night on which an intruder comes.

use bt_core::{prelude::*, record::Recorder};

#[derive(Blackboard, Default)]
pub struct Memory {
    pub enemy: Option<u32>,
    pub last_seen: Option<i32>,
    pub health: u8,
}

pub struct Body {
    at: i32,
    shots: u32,
}

pub struct Level {
    /// The intruder's id and place.
    intruder: Option<(u32, i32)>,
}

tree! {
    /// Patrols, gives chase, and searches where the intruder was last seen.
    pub struct Sentry(bb: &mut Board<Memory>, body: &mut Body, level: &Level) {
        #[service(look(&mut bb.enemy, &mut bb.last_seen, body, level), every = 200ms, deviation = 50ms)]
        #[forever]
        selector {
            #[when(bb.health < 20, abort = both)]
            flee(body),

            #[when(let Some(enemy) = bb.enemy, abort = both, notify = value)]
            simple_parallel {
                chase(enemy, body, level),
                #[cooldown(1s)]
                shoot(body),
            },

            #[when(let Some(spot) = bb.last_seen, abort = both)]
            sequence {
                move_to(spot, body),
                wait(3s),
                bb.last_seen = None,
            },

            Patrol(body),
        }
    }
}

tree! {
    struct Patrol(body: &mut Body) {
        sequence { move_to(20, body), wait(1s), move_to(0, body) }
    }
}

fn look(enemy: &mut Option<u32>, last_seen: &mut Option<i32>, body: &Body, level: &Level) {
    let seen = level.intruder.filter(|(_, at)| at.abs_diff(body.at) < 40);
    *enemy = seen.map(|(id, _)| id);
    *last_seen = seen.map(|(_, at)| at).or(*last_seen);
}

fn move_to(goal: i32, body: &mut Body) -> Status {
    body.at += (goal - body.at).signum();
    if body.at == goal { Status::Success } else { Status::Running }
}

fn chase(enemy: u32, body: &mut Body, level: &Level) -> Status {
    level.intruder.filter(|&(id, _)| id == enemy).map_or(Status::Running, |(_, at)| move_to(at, body))
}

fn flee(body: &mut Body) -> Status {
    move_to(-1000, body)
}

fn shoot(body: &mut Body) {
    body.shots += 1;
}

/// Records twenty seconds of two sentries. The intruder is there from the fifth to the eighth, and one is hurt later.
pub fn record_night() -> Recorder {
    let mut recorder = Recorder::new(1000);
    for (seed, name, hurt_at) in [(1, "north gate", Some(170)), (2, "south gate", None)] {
        let (mut sentry, mut body) = (Sentry::seeded(seed), Body { at: 0, shots: 0 });
        let mut bb = Board::new(Memory { health: 100, ..Memory::default() });
        for frame in 0..200 {
            let level = Level { intruder: (50..80).contains(&frame).then_some((7, frame - 15)) };
            if hurt_at == Some(frame) {
                bb.set(Memory::HEALTH, 15);
            }
            let history = recorder.agent(name);
            sentry.tick_traced(history, Duration::from_millis(100), &mut bb, &mut body, &level);
            history.end_tick(&sentry, &[&bb]);
        }
    }
    recorder
}
