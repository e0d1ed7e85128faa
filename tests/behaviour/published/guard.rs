//! The guard of Unreal's quick-start guide.

use crate::rig::*;

#[derive(Blackboard, Default)]
struct Senses {
    enemy: Option<u8>,
    in_sight: bool,
    /// What the guard's eyes report at this moment.
    seen: Option<u8>,
    lost: bool,
}

tree! {
    struct Perception(bb: &mut Board<Senses>) {
        #[forever]
        match bb.seen {
            Some(enemy) => sequence { { bb.enemy = Some(enemy); bb.in_sight = true }, idle },
            None => sequence { wait(4s), { bb.enemy = None; bb.in_sight = false }, idle },
        }
    }
}

tree! {
    struct Guard(bb: &Board<Senses>, log: &mut Log) {
        #[forever]
        selector {
            #[when(bb.in_sight, abort = both)]
            #[when(let Some(enemy) = bb.enemy)]
            sequence { log.say(format!("face {enemy}")), log.say("run"), Hold("chase")(log) },

            #[when(!bb.lost)]
            #[local(point: u32 = cx.rng.below(100))]
            sequence { walk_to(point, log), wait(4s, deviation = 1s) },

            sequence { log.say("no patrol point"), wait(1s) },
        }
    }
}

fn walk_to(point: u32, log: &mut Log) -> bool {
    log.say("walk");
    point < 100
}

/// What the guard does in each 100 ms, while its eyes report `seen`.
fn story(seed: u64, lost: bool, seen: impl Fn(u64) -> Option<u8>) -> Vec<(u64, String)> {
    let (mut perception, mut guard, mut log) = (Perception::new(), Guard::seeded(seed), Log::default());
    let mut bb = Board::new(Senses { lost, ..Senses::default() });
    let frames = (0..30_000).step_by(100).map(|now| {
        bb.set(Senses::SEEN, seen(now));
        perception.tick_at(ms(now), &mut bb);
        guard.tick_at(ms(now), &bb, &mut log);
        (now, log.take())
    });
    frames.filter(|(_, trace)| !trace.is_empty()).collect()
}

#[test]
fn it_waits_three_to_five_seconds_at_each_patrol_point() {
    let pauses: Vec<_> = story(1, false, |_| None).windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert!(pauses.len() >= 5 && pauses.iter().all(|pause| (3000..=5000).contains(pause)), "{pauses:?}");
    assert!(pauses.iter().any(|&pause| pause != pauses[0]), "{pauses:?}");
}

#[test]
fn it_chases_on_sight_and_gives_up_four_seconds_after_losing_it() {
    let story = story(1, false, |now| (1000..2000).contains(&now).then_some(7));
    let expected = [(0, "walk"), (1000, "face 7, run, start chase"), (6000, "abort chase, walk")];
    assert_eq!(story[..3], expected.map(|(now, trace)| (now, trace.to_owned())));
}

#[test]
fn without_a_patrol_point_it_tries_again_each_second() {
    let expected: Vec<_> = (0..30).map(|second| (second * 1000, "no patrol point".to_owned())).collect();
    assert_eq!(story(1, true, |_| None), expected);
}
