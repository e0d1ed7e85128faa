//! What is in the orchard, apart from the pickers' minds.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bt_core::Ticket;
use std::{fmt, time::Duration};

/// A place in a row of trees, in metres from the barn.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub row: u32,
    pub along: f32,
}

impl Place {
    pub fn barn(row: u32) -> Self {
        Self { row, along: 0.0 }
    }
}

#[derive(Component)]
pub struct Fruit;

/// An order to walk along the row. Whoever ends the walk answers the ticket.
#[derive(Component)]
pub struct Walking {
    pub to: f32,
    pub ticket: Ticket,
}

/// Something that a picker did.
#[derive(Debug)]
pub struct Entry {
    pub(crate) time: Duration,
    pub(crate) row: u32,
    pub(crate) deed: String,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.2} s  picker {} {}", self.time.as_secs_f32(), self.row, self.deed)
    }
}

#[derive(Resource, Default)]
pub struct Diary(pub Vec<Entry>);

pub fn note(commands: &mut Commands, place: Place, deed: &str) {
    let (row, deed) = (place.row, format!("{deed} at {:.1} m", place.along));
    commands.queue(move |world: &mut World| {
        let time = world.resource::<Time>().elapsed();
        world.resource_mut::<Diary>().0.push(Entry { time, row, deed });
    });
}
