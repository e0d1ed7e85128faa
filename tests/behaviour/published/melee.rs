//! The melee agent of LimboAI's demo.

use crate::rig::*;

tree! {
    struct Melee(bb: &mut Board<Memory>, log: &mut Log) {
        random(on_failure = fail) {
            #[weight(2)] #[cooldown(6s, after = success)] { log.say("flank"); bb.a },
            #[weight(1)] #[time_limit(2s)] Hold("pursue")(log),
            #[weight(1)] #[time_limit(3s)] Hold("throw")(log),
        }
    }
}

#[test]
fn it_draws_once_by_weight() {
    let picks = Rig::new(Melee::seeded).tally(4000, ["flank, Failure", "start pursue", "start throw"]);
    assert_near(picks, [2000, 1000, 1000]);
}

/// The time of each line in ten minutes of fighting.
fn story(flanks_succeed: bool) -> Vec<(u64, String)> {
    let mut rig = Rig::new(Melee::seeded);
    rig.set(Memory::A, flanks_succeed);
    (0..600_000).step_by(100).map(|now| (now, rig.tick_at(now))).filter(|(_, trace)| !trace.is_empty()).collect()
}

#[test]
fn only_a_flank_that_succeeds_is_followed_by_six_seconds_without_one() {
    let shortest_gap = |story: Vec<(u64, String)>| {
        let flanks: Vec<_> = story.iter().filter(|(_, trace)| trace.starts_with("flank")).collect();
        flanks.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap()
    };
    assert!((6000..6500).contains(&shortest_gap(story(true))));
    assert_eq!(shortest_gap(story(false)), 100);
}

#[test]
fn pursuing_and_throwing_end_at_their_limits() {
    let story = story(true);
    for (start, limit) in [("start pursue", 2000), ("start throw", 3000)] {
        let lengths: Vec<_> =
            story.windows(2).filter(|pair| pair[0].1 == start).map(|pair| pair[1].0 - pair[0].0).collect();
        assert!(lengths.len() > 10 && lengths.iter().all(|&length| length == limit), "{start}: {lengths:?}");
    }
}
