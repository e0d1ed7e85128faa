//! What a patch may change, and what makes it another tree.

use crate::trees::{Brake, Fight, Log, Memory, Shift, Work};
use bt_core::{prelude::*, save::fingerprint};

fn aim() {}

fn fire(_: u8) {}

mod release {
    use super::*;

    tree! {
        #[derive(serde::Serialize)]
        pub struct Guard(bb: &mut Board<Memory>, log: &mut Log) {
            #[service(aim(), every = 1s)]
            #[when(bb.health < 20, abort = self)]
            #[repeat(300)]
            sequence { fire(1), #[cooldown(1s)] wait(3s), Work::<1>(log) }
        }
    }
}

mod tuned {
    use super::*;

    const PAUSE: Duration = Duration::from_secs(9);

    tree! {
        /// A comment.
        #[cfg_attr(test, derive(serde::Deserialize))]
        pub struct Guard(memory: &mut Board<Memory>, log: &mut Log) {
            #[service(super::aim(), every = 250ms)]
            #[when(memory.health < 35 && memory.enemy.is_none(), abort = self)]
            #[repeat(2)]
            sequence {
                // Another.
                fire(2),
                #[cooldown(1.5s)]
                wait(PAUSE),
                crate::trees::Work::<1>(log),
            }
        }
    }
}

#[test]
fn comments_formatting_moves_and_tuning_keep_saves_loading() {
    let (mut guard, mut bb, mut log) = (release::Guard::new(), Board::<Memory>::default(), Log::new());
    guard.tick(Duration::ZERO, &mut bb, &mut log);
    let mut guard: tuned::Guard = postcard::from_bytes(&postcard::to_allocvec(&guard).unwrap()).unwrap();
    guard.tick(Duration::from_secs(2), &mut bb, &mut log);
    assert!(log.is_empty());
    guard.tick(Duration::from_secs(1), &mut bb, &mut log);
    assert_eq!(log, ["work 1 1"], "the wait that was under way keeps its deadline");
}

macro_rules! fingerprints {
    ($header:tt $($(#[$attribute:meta])? $name:ident $body:tt)*) => {
        [$({
            tree! { $(#[$attribute])? struct $name $header $body }
            (fingerprint::<$name>(), stringify!($name $body))
        }),*]
    };
}

#[test]
fn a_change_of_shape_or_of_state_makes_another_tree() {
    let mut all = fingerprints!((bb: &mut Board<Memory>, log: &mut Log)
        Guard { sequence { aim(), fire(1) } }
        Other { sequence { aim(), fire(1) } }
        #[clock(u32)] Guard { sequence { aim(), fire(1) } }
        Guard { sequence { fire(1), aim() } }
        Guard { selector { aim(), fire(1) } }
        Guard { sequence { aim(), fire(1), aim() } }
        Guard { sequence { sequence { aim(), fire(1) }, aim() } }
        Guard { sequence { aim(), sequence { fire(1), aim() } } }
        Guard { Work::<1>(log) }
        Guard { Work::<2>(log) }
        Guard { Brake(log) }
        Guard { wait(1s) }
        Guard { wait(1s, deviation = 1s) }
        Guard { #[when(bb.health > 0)] idle }
        Guard { #[when(bb.health > 0, abort = self)] idle }
        Guard { #[when(bb.health > 0, abort = self, notify = value)] idle }
        Guard { #[when(bb.bell > 0, abort = self, notify = value)] idle }
        Guard { #[when(let Some(_it) = bb.enemy)] idle }
        Guard { #[when(let Some(_it) = bb.ticket)] idle }
        Guard { #[local(it: u8 = 0)] idle }
        Guard { #[local(it: i8 = 0)] idle }
        Guard { #[service(log.push(format!("{:?}", 0)), every = 1s)] idle }
        Guard { #[service(log.push(format!("{:?}", cx.dt)), every = 1s)] idle }
        Guard { simple_parallel { idle, idle } }
        Guard { simple_parallel(finish = delayed) { idle, idle } }
    );
    all.sort_unstable();
    all.windows(2).for_each(|pair| assert_ne!(pair[0].0, pair[1].0, "{pair:?}"));
}

#[test]
fn a_subtree_s_shape_is_part_of_its_caller_s() {
    mod patched {
        use super::*;
        tree! { pub struct Fight(bb: &mut Board<Memory>, log: &mut Log) { idle } }
    }
    assert_ne!(fingerprint::<Shift<Fight>>(), fingerprint::<Shift<patched::Fight>>());
}
