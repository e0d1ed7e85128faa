//! A game that writes keys, passes time and stops the tree at random.

use crate::actors::{Entry, Journal, Keys, World};
use bt_core::prelude::*;
use bt_core::{Rng, Tick};
use std::cell::RefCell;

const FRAMES: u32 = 80;
/// Far more entries than any of the trees has nodes.
const LONGEST_TICK: u32 = 5000;

pub trait Subject: Tree + for<'a, 'j> Tick<(&'a mut Board<Keys>, &'a mut World<'j>)> {
    fn seeded(seed: u64) -> Self;
    fn is_due(&self, now: Duration, bb: &Board<Keys>) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Plain,
    Woken,
    OnlyWhenDue,
}

fn meddle(game: &mut Rng, bb: &mut Board<Keys>, w: &mut World<'_>) {
    match game.below(9) as usize {
        flag @ 0..4 => {
            w.flags[flag] ^= true;
            if let Some(&key) = [Keys::A, Keys::B, Keys::C].get(flag) {
                bb.set(key, w.flags[flag]);
            }
        }
        4 => _ = bb.set(Keys::N, game.below(4) as u8),
        5 => _ = bb.set(Keys::PICK, (game.below(4) as u8).checked_sub(1)),
        6 => _ = bb.get_mut(Keys::INBOX).push(game.below(3) as u8),
        7 => _ = bb.get_mut(Keys::INBOX).pop(),
        _ => bb.get_mut(Keys::TIMER).start(w.now, Duration::from_millis(game.below(30).into())),
    }
}

/// The log of one game.
pub fn play<T: Subject>(seed: u64, pace: Pace) -> Vec<Entry> {
    let (journal, mut game) = (RefCell::new(Journal::default()), Rng::seeded(seed));
    let (rng, restless) = (Rng::seeded(game.next_u64()), pace == Pace::Woken);
    let w = &mut World { journal: &journal, rng, flags: [false; 4], now: Duration::ZERO, restless };
    let (mut tree, bb) = (T::seeded(game.next_u64()), &mut Board::default());
    // Some games are calm enough for the tree to sleep.
    let calm = 1 + game.below(6);
    for _ in 0..FRAMES {
        journal.borrow_mut().allowance = LONGEST_TICK;
        while game.below(calm + 1) == 0 {
            meddle(&mut game, bb, w);
        }
        w.now += Duration::from_millis([0, 10, 10, 10, 15, 70][game.below(6) as usize]);
        if pace == Pace::Woken {
            tree.wake();
        }
        // A stop happens by the tree's own clock, so no pace skips the tick before it.
        let (mut status, mut active, stop) = (Status::Running, Vec::new(), game.below(120));
        if pace != Pace::OnlyWhenDue || tree.is_due(w.now, bb) || stop < 3 {
            status = tree.tick_at_traced(&mut |event| journal.borrow_mut().trace(event), w.now, (bb, w));
        }
        tree.visit_active(|node| active.push(node));
        journal.borrow_mut().entries.push(Entry::Frame(status, active));
        match stop {
            0 => tree.stop_now((bb, w)),
            1 => tree.reset((bb, w)),
            2 => {
                while tree.stop((bb, w)).is_pending() {
                    assert!(!std::mem::replace(&mut w.flags[3], true), "no task winds down any longer");
                }
            }
            _ => continue,
        }
        journal.borrow_mut().entries.push(Entry::Stopped);
    }
    journal.into_inner().entries
}
