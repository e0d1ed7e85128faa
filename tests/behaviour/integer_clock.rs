//! `#[clock(u32)]`, across wrap-around.

use crate::rig::*;

tree! {
    #[clock(u32)]
    struct Machine(log: &mut Log) {
        #[service(log.say(cx.dt), every = 7)]
        #[forever]
        selector {
            #[cooldown(20, abort = lower_priority)] #[time_limit(5)] Hold("a")(log),
            sequence { wait(6), log.say("b") },
        }
    }
}

#[test]
fn a_tree_does_the_same_wherever_the_clock_wraps() {
    let story = |start: u32| {
        let (mut machine, mut log) = (Machine::new(), Log::default());
        let ticks = (0..60).map(|time| {
            machine.tick_at(start.wrapping_add(time), &mut log);
            (time, log.take())
        });
        ticks.filter(|(_, trace)| !trace.is_empty()).map(|(time, trace)| format!("{time}: {trace}")).collect::<Vec<_>>()
    };
    let expected = story(0);
    assert_eq!(expected[..6], ["0: 0, start a", "5: abort a", "7: 7", "11: b", "14: 7", "17: b"]);
    assert!(expected.contains(&"25: start a".to_owned()));
    for edge in [0, 1 << 29, 1 << 31] {
        for before in 1..60 {
            assert_eq!(story(u32::wrapping_sub(edge, before)), expected, "{before} before {edge}");
        }
    }
}

#[derive(Blackboard, Default)]
struct Timers {
    shot: Timer<u32>,
}

#[test]
fn a_cooldown_that_ended_long_ago_stays_over() {
    tree! {
        #[clock(u32)]
        struct Gun(bb: &mut Board<Timers>, fire: bool) {
            #[when(fire)] #[cooldown(100)] #[cooldown(100, key = bb.shot)] true
        }
    }
    for step in [1 << 24, (1 << 29) + 1, (1 << 31) - 1, u32::MAX - 50] {
        for idle_ticks in [1, 2, 3, 4, 5, 127, 128, 129, 255, 256] {
            let (mut gun, mut bb) = (Gun::new(), Board::<Timers>::default());
            assert_eq!([(); 2].map(|()| gun.tick(0, &mut bb, true)), [Status::Success, Status::Failure]);
            for _ in 0..idle_ticks {
                gun.tick(step, &mut bb, false);
            }
            assert_eq!(gun.tick(0, &mut bb, true), Status::Success, "{idle_ticks} ticks of {step}");
        }
    }
}

#[test]
fn timers_stay_right_while_the_tree_sleeps_through_a_whole_turn_of_the_clock() {
    tree! { #[clock(u32)] struct Shot(log: &mut Log) { #[service(log.say("s"), every = 100)] #[cooldown(100)] log.say("shot") } }
    tree! { #[clock(u32)] struct Sleeper(bb: &Board<Memory>, log: &mut Log) { #[repeat] sequence { Shot(log), until(bb.a) } } }
    for ticks in [129, 200, 256] {
        let (mut sleeper, mut bb, mut log) = (Sleeper::new(), Board::<Memory>::default(), Log::default());
        for _ in 0..=ticks {
            sleeper.tick(1 << 24, &bb, &mut log);
        }
        bb.set(Memory::A, true);
        sleeper.tick(0, &bb, &mut log);
        assert_eq!(log.take(), "s, shot, s, shot", "{ticks} ticks");
    }
}

#[test]
fn a_wait_can_be_longer_than_half_the_clock() {
    tree! { #[clock(u32)] struct Long() { wait(4_000_000_000) } }
    let mut long = Long::new();
    let statuses = [7, 2_000_000_000, 1_999_999_999, 1].map(|dt| long.tick(dt));
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Running, Status::Success]);
}
