//! A crowd's agents do what they would do if they were ticked alone.

use bt_core::prelude::*;
use bt_core::{Crowd, FixedCrowd, Handle, Rng};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Blackboard, Clone, Default)]
struct Memory {
    urge: u8,
    mail: u8,
    other: u8,
}

#[derive(Blackboard, Default)]
struct Town {
    alarm: bool,
    bell: u8,
    hour: u32,
}

type Log = Vec<(char, Duration, Duration)>;

#[derive(Clone)]
struct Work(u8);

#[task]
impl Work {
    fn tick(&mut self, log: &mut Log, now: Duration, dt: Duration) -> Status {
        log.push(('w', now, dt));
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }

    fn abort(&mut self, log: &mut Log, now: Duration) {
        log.push(('a', now, Duration::ZERO));
    }
}

/// Logs each tick that it gets, so that one too many shows.
#[derive(Clone, Default)]
struct Listen;

#[task]
impl Listen {
    fn tick(&mut self, mail: u8, bell: u8, log: &mut Log, now: Duration) -> Progress {
        log.push(('l', now, Duration::ZERO));
        if mail + bell >= 3 { Progress::Success } else { Progress::SleepFor(Duration::from_secs(3)) }
    }
}

tree! {
    struct Villager(bb: &mut Board<Memory>, log: &mut Log, town: &Board<Town>) {
        #[service(bb.urge = cx.rng.below(5) as u8, every = 900ms, deviation = 300ms)]
        selector {
            #[when(town.alarm, abort = both)]
            sequence { Work(3)(log, cx.now, cx.dt), idle },
            #[when(bb.urge == 0, abort = lower_priority)]
            #[cooldown(2s)]
            parallel { Work(5)(log, cx.now, cx.dt), wait(300ms) },
            #[when(bb.urge == 1)]
            Listen(bb.mail, town.bell, log, cx.now),
            sequence { wait(500ms, deviation = 400ms), Work(2)(log, cx.now, cx.dt) },
        }
    }
}

type Own = (Board<Memory>, Log);

const DT: Duration = Duration::from_millis(20);

/// Plays a crowd beside a plain list of the same agents, with writes, arrivals, departures and odd frames.
fn play(seed: u64, agents: u32, frames: u32, tick: fn(&mut Crowd<Villager, Own>, Duration, &Board<Town>)) {
    let (mut rng, mut town, mut crowd) = (Rng::seeded(seed), Board::new(Town::default()), Crowd::new());
    let mut alone: Vec<(Handle, Villager, Own)> = Vec::new();
    for frame in 0..frames {
        for _ in 0..if frame == 0 { agents } else { rng.below(10) / 9 } {
            let (mut tree, mut own) = (Villager::seeded(rng.next_u64()), Own::default());
            // With no head start it takes the crowd's clock, and otherwise keeps its own.
            for _ in 0..rng.below(2) * rng.below(30) {
                tree.tick(DT, &mut own.0, &mut own.1, &town);
            }
            let handle = crowd.add(tree.clone(), own.clone());
            alone.push((handle, crowd.tree(handle).unwrap().clone(), own));
        }
        let chosen = rng.below(alone.len() as u32) as usize;
        match rng.below(40) {
            0 if alone.len() > 1 => {
                let (handle, mut tree, mut own) = alone.swap_remove(chosen);
                let (_, (_, log)) = crowd.remove(handle, (&town,)).unwrap();
                tree.stop_now(&mut own.0, &mut own.1, &town);
                assert_eq!(log, own.1, "seed {seed}, frame {frame}");
            }
            1 => drop(town.set(Town::ALARM, rng.below(3) == 0)),
            2 => drop(town.set(Town::BELL, rng.below(3) as u8)),
            3 => {
                crowd.iter_mut().for_each(|(_, own)| *own.0.get_mut(Memory::OTHER) ^= 1);
                alone.iter_mut().for_each(|(.., own)| *own.0.get_mut(Memory::OTHER) ^= 1);
            }
            4..20 => {
                let (key, value) = ([Memory::URGE, Memory::MAIL][rng.below(2) as usize], rng.below(3) as u8);
                crowd.get_mut(alone[chosen].0).unwrap().0.set(key, value);
                alone[chosen].2.0.set(key, value);
            }
            _ => {}
        }
        town.set(Town::HOUR, frame);
        let dt = match rng.below(60) {
            0 => Duration::ZERO,
            1 => Duration::from_micros(3),
            2 => Duration::from_secs(100),
            _ => DT + Duration::from_micros(rng.below(3000).into()),
        };
        tick(&mut crowd, dt, &town);
        for (handle, tree, own) in &mut alone {
            let status = tree.tick(dt, &mut own.0, &mut own.1, &town);
            assert_eq!(crowd.status(*handle), Some(status), "seed {seed}, frame {frame}");
            assert_eq!(crowd.get(*handle).unwrap().1.last(), own.1.last(), "seed {seed}, frame {frame}");
        }
    }
    assert_eq!(crowd.len(), alone.len());
    for (handle, _, own) in &alone {
        assert_eq!(crowd.get(*handle).unwrap().1, own.1, "seed {seed}");
    }
}

#[test]
fn each_agent_does_what_it_would_do_alone() {
    for seed in 0..12 {
        play(seed, [3, 70][seed as usize % 2], 400, |crowd, dt, town| crowd.tick(dt, (town,)));
    }
}

#[test]
fn so_does_each_of_several_blocks_on_several_threads() {
    play(99, 9_000, 12, |crowd, dt, town| crowd.par_tick(dt, (town,)));
}

tree! {
    struct Sleeper(polls: &mut u32, #[fixed] nap: Duration, town: &Board<Town>) {
        #[when(!town.alarm, abort = self)]
        #[forever]
        sequence { wait(nap), *polls += 1 }
    }
}

#[test]
fn a_sleeper_is_not_touched() {
    let (mut crowd, mut town) = (Crowd::new(), Board::new(Town::default()));
    let [sleeper, ..] = [(); 20].map(|()| crowd.add(Sleeper::new(), (0, Duration::from_secs(10))));
    for hour in 0..100 {
        town.set(Town::HOUR, hour);
        crowd.tick(DT, (&town,));
    }
    assert_eq!(crowd.tree(sleeper).unwrap().now(), DT);
}

#[test]
fn a_sleep_longer_than_the_alarms_reach_ends_on_time() {
    let (mut crowd, town) = (Crowd::new(), Board::new(Town::default()));
    let [sleeper, ..] = [(); 20].map(|()| crowd.add(Sleeper::new(), (0, 10_000 * DT)));
    for frame in 0..=20_000 {
        crowd.tick(DT, (&town,));
        assert_eq!(crowd.get(sleeper).unwrap().0, frame / 10_000);
    }
}

#[test]
fn another_shared_board_is_noticed() {
    let mut crowd = Crowd::new();
    let sleeper = crowd.add(Sleeper::new(), (0, Duration::MAX));
    crowd.tick(DT, (&Board::new(Town::default()),));
    crowd.tick(DT, (&Board::new(Town { alarm: true, ..Town::default() }),));
    assert_eq!(crowd.status(sleeper), Some(Status::Failure));
}

#[test]
fn one_agents_write_aborts_anothers_branch() {
    tree! {
        struct Watch(lookout: bool, town: &mut Board<Town>) {
            selector {
                #[when(lookout)] sequence { wait(100ms), town.alarm = true },
                #[when(!town.alarm, abort = self)] idle,
            }
        }
    }
    let (mut crowd, mut town) = (Crowd::new(), Board::new(Town::default()));
    let [sleeper, _] = [false, true].map(|lookout| crowd.add(Watch::new(), (lookout,)));
    let statuses = [(); 7].map(|()| {
        crowd.tick(DT, (&mut town,));
        crowd.status(sleeper).unwrap()
    });
    assert_eq!(statuses[5..], [Status::Running, Status::Failure]);
}

#[test]
fn an_integer_clock_wraps_around() {
    tree! { #[clock(u32)] struct Blink(blinks: &mut u32) { #[forever] sequence { wait(1 << 27), *blinks += 1 } } }
    let mut crowd = FixedCrowd::<_, _, 1>::fixed();
    let lamp = crowd.try_add(Blink::new(), (0,)).unwrap();
    for frame in 0..1_000 {
        crowd.tick(1 << 24, ());
        assert_eq!(crowd.get(lamp), Some(&(frame / 8,)));
    }
}

#[test]
fn a_handle_names_one_agent_only() {
    let (mut crowd, town) = (FixedCrowd::<_, _, 2>::fixed(), Board::new(Town::default()));
    let [first, second] = [1, 2].map(|id| crowd.try_add(Sleeper::new(), (id, DT)).unwrap());
    assert_eq!(crowd.try_add(Sleeper::new(), (3, DT)).unwrap_err().params.0, 3);
    assert_eq!(crowd.remove(first, (&town,)).unwrap().1.0, 1);
    let third = crowd.try_add(Sleeper::new(), (3, DT)).unwrap();
    assert!(crowd.get(first).is_none() && crowd.remove(first, (&town,)).is_none());
    assert!(crowd.iter().map(|(handle, own)| (handle, own.0)).eq([(third, 3), (second, 2)]));
}

#[test]
fn a_frame_allocates_nothing() {
    let (mut crowd, mut town) = (Crowd::new(), Board::new(Town::default()));
    for nap in 1..5_000 {
        crowd.add(Sleeper::new(), (0, Duration::from_millis(nap % 100 + 1)));
    }
    let counted = allocation_counter::measure(|| {
        for frame in 0..20 {
            town.set(Town::ALARM, frame == 15);
            crowd.tick(DT, (&town,));
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(crowd.iter().all(|(_, own)| own.0 > 0));
}

#[test]
fn a_task_that_panics_costs_the_other_agents_no_deadline() {
    tree! { struct Fuse(dud: &mut bool, done: &mut bool) { sequence { wait(40ms), assert!(!std::mem::take(dud)), *done = true, idle } } }
    let mut crowd = Crowd::new();
    let handles = [false, true, false].map(|dud| crowd.add(Fuse::new(), (dud, false)));
    crowd.tick(DT, ());
    crowd.tick(DT, ());
    assert!(catch_unwind(AssertUnwindSafe(|| crowd.tick(DT, ()))).is_err());
    crowd.tick(DT, ());
    assert!(crowd.get(handles[0]).unwrap().1 && crowd.get(handles[2]).unwrap().1);
}
