//! What every tree promises, checked under seeded, random play.
//!
//! The trees hold every kind of node. Their tasks finish, fail, sleep and write at random, and so does the game.

mod actors;
mod play;
mod trees;
mod witness;

use actors::{Entry, Keys};
use bt_core::inspect::{NodeKind, TreeInfo};
use bt_core::prelude::*;
use play::{Pace, Subject, play};
use std::collections::HashSet;
use witness::{Witness, up_to};

const SEEDS: u64 = 150;

/// Every play is checked by a [`Witness`], which holds the promises about ends, exits and guards.
fn keeps_its_promises<T: Subject>() {
    let mut ran = HashSet::new();
    for seed in 0..SEEDS {
        let [asleep, woken, skipped] = [Pace::Plain, Pace::Woken, Pace::OnlyWhenDue].map(|pace| play::<T>(seed, pace));
        Witness::new(seed).check(&asleep);
        for (other, name) in [(&woken, "woken on every tick"), (&skipped, "ticked only when it is due")] {
            let first = asleep.iter().zip(other).position(|(one, other)| one != other);
            if let Some(at) = first.or((asleep.len() != other.len()).then_some(asleep.len().min(other.len()))) {
                panic!("seed {seed}: it logs\n{}\nbut, {name},\n{}", up_to(at, &asleep), up_to(at, other));
            }
        }
        ran.extend(
            asleep.iter().filter_map(|entry| if let Entry::Enter(node) = entry { Some(node.priority()) } else { None }),
        );
    }
    T::INFO.visit(|node| assert!(ran.contains(&node.priority()), "{node:?} was never entered"));
}

macro_rules! subjects {
    ($($test:ident: $tree:ty,)*) => {
        $(
            impl Subject for $tree {
                fn seeded(seed: u64) -> Self {
                    Self::seeded(seed)
                }

                fn is_due(&self, now: Duration, bb: &Board<Keys>) -> bool {
                    self.is_due(now, bb)
                }
            }

            #[test]
            fn $test() {
                keeps_its_promises::<$tree>();
            }
        )*

        const TREES: &[&TreeInfo] = &[$(<$tree>::INFO),*];
    };
}

subjects! {
    nested_observers_keep_the_promises: trees::Observers,
    lanes_keep_the_promises: trees::Lanes,
    choices_keep_the_promises: trees::Choices,
    values_and_messages_keep_the_promises: trees::Values,
    timers_and_loops_keep_the_promises: trees::Timers,
    subtrees_keep_the_promises: trees::Calls,
}

#[test]
fn the_trees_hold_every_kind_of_node() {
    let kinds: HashSet<_> = TREES.iter().flat_map(|tree| tree.nodes).map(|node| node.kind as usize).collect();
    assert_eq!(kinds.len(), NodeKind::Idle as usize + 1);
}
