//! The orchard that the `bevy` example plays: the app, and the day's script.

mod picker;
#[cfg(test)]
mod story;
mod systems;
mod world;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engines.md")]
struct Engines;

pub use world::Entry;

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bt_core::Board;
use picker::{Memory, Mind, Picker, Sky, Weather};
use std::{ops::Range, time::Duration};
use world::{Diary, Fruit, Place};

/// The length of a frame.
pub const FRAME: Duration = Duration::from_millis(50);

const SHOWER: Range<Duration> = Duration::from_secs(10)..Duration::from_secs(15);
/// When the picker of row 0 is despawned.
const QUITS: Duration = Duration::from_secs(4);
const CLOSES: Duration = Duration::from_secs(30);

/// A Bevy app with a picker and two fruit in each row.
pub struct Orchard(App);

impl Orchard {
    /// The orchard in the morning.
    pub fn new(rows: u32) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Sky>()
            .init_resource::<Diary>()
            .add_systems(Update, (script, systems::walk, systems::think).chain())
            .add_observer(systems::stop);
        for row in 0..rows {
            let mind = Mind(Board::new(Memory::default()));
            app.world_mut().spawn((Picker::new(), mind, Place::barn(row)));
            app.world_mut().spawn_batch([4.0, 6.0].map(|along| (Fruit, Place { row, along })));
        }
        Self(app)
    }

    /// Runs one frame, and gives what the pickers did in it.
    pub fn frame(&mut self) -> Vec<Entry> {
        self.0.update();
        let mut entries = std::mem::take(&mut self.0.world_mut().resource_mut::<Diary>().0);
        // Pickers think on several threads, whose commands arrive in any order.
        entries.sort_by_key(|entry| entry.row);
        entries
    }

    /// Is the day over?
    pub fn is_closed(&self) -> bool {
        self.now() >= CLOSES
    }

    fn now(&self) -> Duration {
        self.0.world().resource::<Time>().elapsed()
    }
}

fn script(
    time: Res<Time>,
    mut sky: ResMut<Sky>,
    pickers: Query<(Entity, &Place), With<Picker>>,
    mut commands: Commands,
) {
    sky.0.set(Weather::RAINING, SHOWER.contains(&time.elapsed()));
    for (picker, place) in &pickers {
        if place.row == 0 && time.elapsed() >= QUITS {
            world::note(&mut commands, *place, "is despawned");
            commands.entity(picker).despawn();
        }
    }
}
