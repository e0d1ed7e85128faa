//! A run that is cut at any tick goes on as if it had not been.

use crate::game::{Brain, Game, for_each_tree, through_json, through_postcard};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

const SEEDS: u64 = 12;
const STEPS: usize = 100;
/// How far each copy is followed.
const AHEAD: usize = 20;

fn cut_at_every_tick<T: Brain>(copy: fn(&Game<T>) -> Game<T>) {
    let hasher = RandomState::new();
    for seed in 0..SEEDS {
        let mut uncut = Game::<T>::new(seed);
        let expected: Vec<_> = (0..STEPS + AHEAD).map(|_| (uncut.step(), uncut.clone())).collect();
        let (mut original, mut relay) = (Game::new(seed), Game::new(seed));
        for cut in 0..STEPS {
            let mut copied = copy(&original);
            assert_eq!(copied, original);
            assert_eq!(hasher.hash_one(&copied), hasher.hash_one(&original));
            for (log, state) in &expected[cut..cut + AHEAD] {
                assert_eq!((&copied.step(), &copied), (log, state), "{}, seed {seed}, cut at {cut}", T::INFO.name);
            }
            original.step();
            // A copy of a copy, which is never the same for two ticks.
            relay = copy(&copy(&relay));
            assert_eq!(relay.step(), expected[cut].0);
        }
    }
}

#[test]
fn a_clone_goes_on_as_the_original_would() {
    fn check<T: Brain>() {
        cut_at_every_tick::<T>(Game::clone);
    }
    for_each_tree!(check);
}

#[test]
fn a_json_save_goes_on_as_the_original_would() {
    fn check<T: Brain>() {
        cut_at_every_tick::<T>(through_json);
    }
    for_each_tree!(check);
}

#[test]
fn a_postcard_save_goes_on_as_the_original_would() {
    fn check<T: Brain>() {
        cut_at_every_tick::<T>(through_postcard);
    }
    for_each_tree!(check);
}

#[test]
fn the_cuts_fall_inside_every_node_that_can_run() {
    fn check<T: Brain>() {
        let mut seen = BTreeSet::new();
        for seed in 0..SEEDS {
            let mut game = Game::<T>::new(seed);
            seen.extend(game.run(STEPS).into_iter().flatten());
        }
        for (id, node) in T::INFO.nodes.iter().enumerate() {
            let instant = node.kind == bt_core::inspect::NodeKind::Expression || node.label.contains("<0>");
            assert!(instant || seen.contains(&format!("{}.{id}", T::INFO.name)), "{} {node:?}", T::INFO.name);
        }
    }
    for_each_tree!(check);
}

#[test]
fn games_that_have_parted_differ_in_hash_and_in_comparison() {
    let (mut one, hasher) = (Game::<crate::trees::Sentry>::new(1), RandomState::new());
    one.run(10);
    let mut other = one.clone();
    other.brain.think(one.millis + 1, (&mut other.bb, &mut other.squad, &mut Vec::new()));
    assert_ne!(one.brain, other.brain);
    assert_ne!(hasher.hash_one(&one.brain), hasher.hash_one(&other.brain));
}
