//! Everything that draws random numbers.

use crate::rig::*;
use bt_core::Rng;

#[test]
fn random_draws_among_the_rest_after_a_failure() {
    let rig = rig! { |bb, log| random { log.fail("a"), #[weight(3)] log.fail("b") } };
    assert_near(rig.tally(4000, ["a, b, Failure", "b, a, Failure"]), [1000, 3000]);
}

#[test]
fn random_stops_at_a_success() {
    let rig = rig! { |bb, log| random(on_failure = redraw) { log.fail("a"), log.say("b") } };
    assert_near(rig.tally(2000, ["a, b, Success", "b, Success"]), [1000, 1000]);
}

#[test]
fn random_can_be_told_to_fail_with_its_first_draw() {
    let rig = rig! { |bb, log| random(on_failure = fail) { log.fail("a"), log.say("b") } };
    assert_near(rig.tally(2000, ["a, Failure", "b, Success"]), [1000, 1000]);
}

#[test]
fn a_weight_of_zero_is_never_drawn() {
    let mut rig = rig! { |bb, log| random { #[weight(bb.n)] log.say("keyed"), log.fail("other") } };
    assert_eq!(rig.tally(200, ["other, Failure"]), [200]);
    assert_near(rig.set(Memory::N, 1).tally(2000, ["keyed, Success"]), [1000]);
}

#[test]
fn shuffle_takes_every_order_equally_often() {
    let rig = rig! { |bb, log| #[force_failure] shuffle { log.say(1), log.say(2), log.say(3) } };
    let orders = ["1, 2, 3", "1, 3, 2", "2, 1, 3", "2, 3, 1", "3, 1, 2", "3, 2, 1"].map(|it| format!("{it}, Failure"));
    assert_near(rig.tally(6000, orders.each_ref().map(String::as_str)), [1000; 6]);
}

#[test]
fn shuffle_stops_at_a_failure() {
    let rig = rig! { |bb, log| shuffle { log.say("a"), log.fail("b") } };
    assert_near(rig.tally(2000, ["a, b, Failure", "b, Failure"]), [1000, 1000]);
}

#[test]
fn chance_passes_as_often_as_it_says() {
    let mut rig = rig! { |bb, log| #[chance(bb.x)] log.say("in") };
    assert_eq!(rig.tally(200, ["Failure"]), [200]);
    assert_near(rig.set(Memory::X, 0.25).tally(4000, ["in, Success", "Failure"]), [1000, 3000]);
    assert_eq!(rig.set(Memory::X, 1.0).tally(200, ["in, Success"]), [200]);
}

#[test]
fn chance_draws_once_on_entry() {
    let mut rig = rig! { |bb, log| #[chance(bb.x)] Work("a", 2)(log) };
    assert_eq!(rig.set(Memory::X, 1.0).tick(0), "tick a");
    assert_eq!(rig.set(Memory::X, 0.0).tick(0), "tick a, Success");
}

#[test]
fn a_deviation_is_drawn_evenly_and_never_goes_below_zero() {
    let mut rig = rig! { |bb, log| wait(bb.time, deviation = 2s) };
    for (time, expected) in [(3000, [0, 1000, 1000, 1000, 1000, 0]), (1000, [1333, 1333, 1333, 0, 0, 0])] {
        rig.set(Memory::TIME, ms(time));
        let mut seconds = [0; 6];
        for mut rig in (0..4000).map(|seed| rig.seeded(seed)) {
            rig.tick(0);
            seconds[rig.tree.next_wake().unwrap().as_secs() as usize] += 1;
        }
        assert_near(seconds, expected);
    }
}

#[test]
fn a_service_draws_each_period_anew() {
    let mut rig = rig! { |bb, log| #[service((), every = 1s, deviation = 500ms)] idle };
    rig.tick(0);
    let periods = [(); 20].map(|()| {
        let period = rig.tree.next_wake().unwrap() - rig.tree.now();
        rig.tick_by(period);
        period
    });
    assert!(periods.iter().all(|period| (ms(500)..=ms(1500)).contains(period)), "{periods:?}");
    assert!(periods.windows(2).all(|pair| pair[0] != pair[1]), "{periods:?}");
}

#[test]
fn a_time_limit_takes_a_deviation() {
    let rig = rig! { |bb, log| #[time_limit(2s, deviation = 1s)] idle };
    let over = |millis| (0..2000).filter(|&seed| rig.seeded(seed).ticks([0, millis])[1] == "Failure").count() as u64;
    assert_near([over(999), over(2000), over(3000)], [0, 1000, 2000]);
}

#[test]
fn subtrees_share_the_roots_generator() {
    tree! { struct Roll(log: &mut Log) { log.say(cx.rng.next_u32()) } }
    let rig = rig! { |bb, log| sequence { log.say(cx.rng.next_u32()), Roll(log), Roll(log) } };
    let mut rng = Rng::seeded(5);
    assert_eq!(rig.seeded(5).tick(0), format!("{}, {}, {}, Success", rng.next_u32(), rng.next_u32(), rng.next_u32()));
}

#[test]
fn neighbouring_seeds_give_unrelated_streams() {
    let streams = [0, 1, 2].map(Rng::seeded).map(|mut rng| [(); 1000].map(|()| rng.next_u64()));
    let distinct: std::collections::HashSet<_> = streams.iter().flatten().collect();
    let agreeing = |one: usize, other: usize| {
        (0..1000).map(|at| u64::from((streams[one][at] ^ streams[other][at]).count_zeros())).sum()
    };
    assert_eq!(distinct.len(), 3000);
    assert_near([agreeing(0, 1), agreeing(1, 2)], [32_000; 2]);
}

/// The first outputs of SplitMix64 from a state of zero.
#[test]
fn the_generator_is_the_same_in_every_release() {
    let mut rng = Rng::seeded(0);
    let drawn = [(); 3].map(|()| rng.next_u64());
    assert_eq!(drawn, [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F]);
}

/// As fractions of 2^64, that generator's first five outputs are 0.883, 0.432, 0.026, 0.971 and 0.106.
#[test]
fn each_node_draws_the_same_in_every_release() {
    let mut rig = rig! { |bb, log| random { log.say("a"), log.say("b"), #[weight(2)] log.say("c") } };
    assert_eq!(rig.ticks([0; 3]), ["c, Success", "b, Success", "a, Success"]);

    let mut rig = rig! { |bb, log| shuffle { log.say("a"), log.say("b"), log.say("c") } };
    assert_eq!(rig.ticks([0; 2]), ["c, b, a, Success", "a, c, b, Success"]);

    let mut rig = rig! { |bb, log| #[chance(0.5)] true };
    assert_eq!(rig.ticks([0; 5]), ["Failure", "Success", "Success", "Failure", "Success"]);

    let mut rig = rig! { |bb, log| wait(1s, deviation = 500ms) };
    rig.tick(0);
    assert_eq!(rig.tree.next_wake(), Some(Duration::from_nanos(1_383_310_809)));
}
