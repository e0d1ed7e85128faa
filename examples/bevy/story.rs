//! The day in the orchard, as it must go.

use crate::picker::{Mind, Picker};
use crate::world::{Entry, Fruit, Place, Walking};
use crate::{Orchard, QUITS, SHOWER};
use bevy_ecs::prelude::*;
use std::time::Duration;

fn play(orchard: &mut Orchard, until: Duration) -> Vec<Entry> {
    std::iter::from_fn(|| (orchard.now() < until).then(|| orchard.frame())).flatten().collect()
}

fn deeds(diary: &[Entry], row: u32) -> Vec<&str> {
    diary.iter().filter(|entry| entry.row == row).map(|entry| entry.deed.as_str()).collect()
}

#[test]
fn every_picker_who_stays_clears_its_row_around_the_shower() {
    let mut orchard = Orchard::new(100);
    let diary = play(&mut orchard, crate::CLOSES);
    let day = [
        "picks a fruit at 4.0 m",
        "delivers it at 0.0 m",
        "picks a fruit at 6.0 m",
        "stops at 4.3 m",
        "drops it at 4.3 m",
        "shelters at 0.0 m",
        "picks a fruit at 4.3 m",
        "delivers it at 0.0 m",
        "rests at 0.0 m",
    ];
    (1..100).for_each(|row| assert_eq!(deeds(&diary, row), day, "row {row}"));
    let stops = diary.iter().filter(|entry| entry.row != 0 && entry.deed.starts_with("stops"));
    assert!(stops.map(|entry| entry.time).eq([SHOWER.start; 99]), "all stop in the frame in which the rain starts");

    let world = orchard.0.world_mut();
    assert!(world.query_filtered::<&Place, With<Fruit>>().iter(world).map(|place| place.row).eq([0, 0]));
    assert_eq!(world.query::<&Walking>().iter(world).count(), 0);
}

#[test]
fn a_despawned_picker_stops_and_drops_its_fruit() {
    let mut orchard = Orchard::new(1);
    let diary = play(&mut orchard, QUITS);
    assert_eq!(
        deeds(&diary, 0),
        ["picks a fruit at 4.0 m", "is despawned at 2.2 m", "stops at 2.2 m", "drops it at 2.2 m"]
    );

    let world = orchard.0.world_mut();
    assert_eq!(world.query::<&Picker>().iter(world).count(), 0);
    assert!(world.query_filtered::<&Place, With<Fruit>>().iter(world).any(|place| (place.along - 2.2).abs() < 0.01));
}

#[test]
fn a_picker_that_sleeps_is_not_marked_as_changed() {
    #[derive(Resource, Default)]
    struct Touched(usize);

    type Either = Or<(Changed<Picker>, Changed<Mind>)>;

    let mut orchard = Orchard::new(2);
    play(&mut orchard, QUITS);
    let count = |changed: Query<(), Either>, mut touched: ResMut<Touched>| touched.0 += changed.iter().count();
    orchard.0.init_resource::<Touched>().add_systems(bevy_app::Last, count);
    // To a new system, everything has changed.
    orchard.frame();
    orchard.0.insert_resource(Touched(0));
    play(&mut orchard, crate::CLOSES);
    // In some 500 frames: five walks end, two waits end, and the rain starts and stops.
    assert_eq!(orchard.0.world().resource::<Touched>().0, 9);
}
