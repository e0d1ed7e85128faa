use bt_core::prelude::*;
use bt_core::spatial::{Body, Noise, Senses, Surroundings, Vector};

use super::V;
use crate::{at, body};

const PERIOD: Duration = Duration::from_millis(500);
const SENSES: Senses = Senses { sight_range: 10.0, memory: Duration::from_secs(2), ..Senses::DEFAULT };

/// A wall hides everything south of y = -2.
#[derive(Default)]
struct Yard {
    actors: Vec<V>,
    noises: Vec<Noise<V>>,
}

impl Surroundings<Body<V>> for Yard {
    type Actor = usize;

    fn actors(&self, pawn: &Body<V>, range: f32) -> impl Iterator<Item = (usize, V)> {
        self.actors.iter().copied().enumerate().filter(move |(_, actor)| actor.distance(pawn.position) <= range)
    }

    fn line_of_sight(&self, _: &Body<V>, point: V) -> bool {
        point.ground().y >= -2.0
    }

    fn noises(&self, _: &Body<V>) -> impl Iterator<Item = Noise<V>> {
        self.noises.iter().copied()
    }
}

#[derive(Blackboard, Default)]
struct Memory {
    target: Option<usize>,
    last_known: Option<V>,
    certainty: f32,
}

tree! {
    struct Watch(bb: &mut Board<Memory>, body: &Body<V>, yard: &Yard, senses: &Senses) {
        #[service(senses.perceive(&mut bb.target, &mut bb.last_known, &mut bb.certainty, body, yard, cx.dt), every = 500ms)]
        idle
    }
}

struct Watcher {
    tree: Watch,
    bb: Board<Memory>,
    senses: Senses,
    yard: Yard,
}

impl Watcher {
    fn new(senses: Senses) -> Self {
        let mut watcher = Self { tree: Watch::new(), bb: Board::new(Memory::default()), senses, yard: Yard::default() };
        watcher.sense(&[]);
        watcher
    }

    /// Lets one period pass with `actors` in the yard, and gives the three keys.
    fn sense(&mut self, actors: &[V]) -> (Option<usize>, Option<V>, f32) {
        self.yard.actors = actors.to_vec();
        self.tree.tick(PERIOD, &mut self.bb, &body(), &self.yard, &self.senses);
        self.yard.noises.iter_mut().for_each(|noise| noise.age += PERIOD);
        (self.bb.target, self.bb.last_known, self.bb.certainty)
    }

    fn make_noise(&mut self, position: V, range: f32, millis_ago: u64) {
        self.yard.noises.push(Noise { position, range, age: Duration::from_millis(millis_ago) });
    }
}

#[test]
fn sight_needs_range_cone_and_a_clear_line() {
    assert_eq!(Watcher::new(SENSES).sense(&[at(5.0, 7.0)]), (Some(0), Some(at(5.0, 7.0)), 1.0));
    for unseen in [at(10.1, 0.0), at(5.0, 7.3), at(-1.0, 0.0), at(5.0, -3.0), V::NAN] {
        assert_eq!(Watcher::new(SENSES).sense(&[unseen]), (None, None, 0.0));
    }
}

#[test]
fn the_nearest_actor_is_chosen_and_kept_while_in_view() {
    let mut watcher = Watcher::new(SENSES);
    assert_eq!(watcher.sense(&[at(8.0, 0.0), at(5.0, 0.0), at(9.0, 0.0), at(3.0, -3.0)]).0, Some(1));
    assert_eq!(watcher.sense(&[at(1.0, 0.0), at(11.9, 0.0)]), (Some(1), Some(at(11.9, 0.0)), 1.0));
    assert_eq!(watcher.sense(&[at(1.0, 0.0), at(12.1, 0.0)]).0, Some(0));
    assert_eq!(watcher.sense(&[at(5.0, -3.0), at(11.9, 0.0)]).0, None);
}

#[test]
fn the_last_known_position_stays_until_it_fades() {
    let (mut watcher, seen) = (Watcher::new(SENSES), at(5.0, -1.0));
    watcher.sense(&[seen]);
    for certainty in [0.75, 0.5, 0.25] {
        assert_eq!(watcher.sense(&[at(5.0, -3.0)]), (None, Some(seen), certainty));
    }
    assert_eq!(watcher.sense(&[]), (None, None, 0.0));
}

#[test]
fn memory_may_be_nothing_or_for_ever() {
    for (memory, kept) in [(Duration::ZERO, None), (Duration::MAX, Some(at(5.0, 0.0)))] {
        let mut watcher = Watcher::new(Senses { memory, ..SENSES });
        assert_eq!(watcher.sense(&[at(5.0, 0.0)]).1, Some(at(5.0, 0.0)));
        assert_eq!(watcher.sense(&[]).1, kept);
    }
}

#[test]
fn a_noise_within_earshot_gives_a_place_but_no_target() {
    let behind_the_wall = at(-3.0, -4.0);
    for (hearing, range, heard) in [(1.0, 5.0, true), (1.0, 4.9, false), (2.0, 2.5, true), (0.0, 1e9, false)] {
        let mut watcher = Watcher::new(Senses { hearing, ..SENSES });
        watcher.make_noise(behind_the_wall, range, 0);
        assert_eq!(watcher.sense(&[]), (None, heard.then_some(behind_the_wall), f32::from(heard)));
    }
}

#[test]
fn the_latest_noise_since_the_last_run_is_heard_and_none_twice() {
    let mut watcher = Watcher::new(SENSES);
    watcher.make_noise(at(1.0, 1.0), 9.0, 400);
    watcher.make_noise(at(2.0, 2.0), 9.0, 250);
    assert_eq!(watcher.sense(&[]), (None, Some(at(2.0, 2.0)), 0.875));
    watcher.bb.set(Memory::LAST_KNOWN, None);
    assert_eq!(watcher.sense(&[]), (None, None, 0.625));
}

#[test]
fn sight_outranks_hearing() {
    let mut watcher = Watcher::new(SENSES);
    watcher.make_noise(at(1.0, 1.0), 9.0, 0);
    assert_eq!(watcher.sense(&[at(5.0, 0.0)]).1, Some(at(5.0, 0.0)));
    assert_eq!(watcher.sense(&[]).1, Some(at(5.0, 0.0)), "that noise is no newer than the sighting");
}

#[test]
fn a_place_that_the_game_wrote_is_left_alone() {
    let mut watcher = Watcher::new(SENSES);
    watcher.bb.set(Memory::LAST_KNOWN, Some(at(1.0, 1.0)));
    assert_eq!(watcher.sense(&[]).1, Some(at(1.0, 1.0)));
}
