//! The three systems that tie trees to Bevy.

use crate::picker::{AllFruit, Me, Memory, Mind, Picker, Sky};
use crate::world::{Place, Walking};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bt_core::Tree;

/// In metres a second.
const SPEED: f32 = 2.0;

type Pickers<'w, 's> = Query<'w, 's, (Entity, &'static mut Picker, &'static mut Mind, &'static Place)>;

/// Ticks the trees that have something to do, on all threads.
pub fn think(time: Res<Time>, sky: Res<Sky>, mut pickers: Pickers, fruit: AllFruit, commands: ParallelCommands) {
    let now = time.elapsed();
    pickers.par_iter_mut().for_each(|(entity, mut picker, mut mind, place)| {
        // `is_due` takes shared references, so a sleeper's components are not marked as changed.
        if picker.is_due(now, &mind.0, &sky.0) {
            picker.sleep_until(now - time.delta());
            commands.command_scope(|mut commands| {
                picker.tick_at(now, &mut mind.0, &sky.0, Me(entity, *place), &fruit, &mut commands);
            });
        }
    });
}

/// Moves whoever walks. Answering the ticket is a write, which wakes the task.
pub fn walk(time: Res<Time>, mut walkers: Query<(Entity, &Walking, &mut Place, &mut Mind)>, mut commands: Commands) {
    let stride = SPEED * time.delta_secs();
    for (entity, walking, mut place, mut mind) in &mut walkers {
        let left = walking.to - place.along;
        if left.abs() > stride {
            place.along += stride.copysign(left);
        } else {
            place.along = walking.to;
            mind.0.get_mut(Memory::ARRIVED).finish(walking.ticket, ());
            commands.entity(entity).remove::<Walking>();
        }
    }
}

/// Runs the abort hooks of a tree that is about to be despawned, removed or replaced. Dropping it would run none.
pub fn stop(
    leaving: On<Discard<Picker>>,
    sky: Res<Sky>,
    mut pickers: Pickers,
    fruit: AllFruit,
    mut commands: Commands,
) {
    if let Ok((entity, mut picker, mut mind, place)) = pickers.get_mut(leaving.entity) {
        picker.stop_now(&mut mind.0, &sky.0, Me(entity, *place), &fruit, &mut commands);
    }
}
