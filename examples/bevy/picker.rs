//! A picker's behaviour tree, boards and tasks.

use crate::world::{Fruit, Place, Walking, note};
use bevy_ecs::prelude::*;
use bt_core::prelude::*;

#[derive(Blackboard, Default)]
pub struct Memory {
    /// The fruit to pick next, and how far along the row it is.
    pub target: Option<(Entity, f32)>,
    pub arrived: Reply<()>,
}

#[derive(Component)]
pub struct Mind(pub Board<Memory>);

#[derive(Blackboard, Default)]
pub struct Weather {
    pub raining: bool,
}

/// The board that every picker watches.
#[derive(Resource, Default)]
pub struct Sky(pub Board<Weather>);

pub type AllFruit<'w, 's> = Query<'w, 's, (Entity, &'static Place), With<Fruit>>;

/// The picker's own entity, and where it stands.
#[derive(Clone, Copy)]
pub struct Me(pub Entity, pub Place);

tree! {
    /// Brings its row's fruit to the barn, and waits there while it rains.
    #[derive(Component)]
    pub struct Picker(
        bb: &mut Board<Memory>,
        sky: &Board<Weather>,
        me: Me,
        fruit: &AllFruit<'_, '_>,
        commands: &mut Commands<'_, '_>,
    ) {
        #[forever]
        selector {
            #[when(sky.raining, abort = both)]
            sequence {
                Walk::to(0.0)(&mut bb.arrived, me, commands),
                note(commands, me.1, "shelters"),
                idle,
            },

            sequence {
                bb.target = nearest(me, fruit),
                #[when(let Some((target, along)) = bb.target)]
                sequence {
                    Walk::to(along)(&mut bb.arrived, me, commands),
                    wait(1s),
                    #[decorator(Basket::with(target)(me, commands))]
                    Walk::to(0.0)(&mut bb.arrived, me, commands),
                },
            },

            sequence { note(commands, me.1, "rests"), idle },
        }
    }
}

fn nearest(Me(_, here): Me, fruit: &AllFruit) -> Option<(Entity, f32)> {
    let in_row = fruit.iter().filter(|(_, place)| place.row == here.row).map(|(fruit, place)| (fruit, place.along));
    in_row.min_by(|one, other| (one.1 - here.along).abs().total_cmp(&(other.1 - here.along).abs()))
}

/// Orders a walk, and sleeps until the `walk` system says that it is over.
struct Walk(f32);

#[task]
impl Walk {
    fn to(along: f32) -> Self {
        Self(along)
    }

    fn start(&mut self, arrived: &mut Reply<()>, me: Me, commands: &mut Commands<'_, '_>) {
        commands.entity(me.0).insert(Walking { to: self.0, ticket: arrived.open() });
    }

    fn tick(&mut self, arrived: &mut Reply<()>) -> Progress {
        arrived.take().map_or(Progress::Sleep, |()| Progress::Success)
    }

    fn abort(&mut self, arrived: &mut Reply<()>, me: Me, commands: &mut Commands<'_, '_>) {
        arrived.close();
        // The entity is gone by the time this is applied, if a despawn caused the abort.
        commands.entity(me.0).try_remove::<Walking>();
        note(commands, me.1, "stops");
    }
}

/// Holds a fruit while its branch runs, and drops it if that is cut short.
struct Basket(Entity);

#[decorator]
impl Basket {
    fn with(fruit: Entity) -> Self {
        Self(fruit)
    }

    fn enter(&mut self, me: Me, commands: &mut Commands<'_, '_>) {
        commands.entity(self.0).despawn();
        note(commands, me.1, "picks a fruit");
    }

    fn exit(&mut self, outcome: Outcome, me: Me, commands: &mut Commands<'_, '_>) {
        if outcome == Outcome::Succeeded {
            note(commands, me.1, "delivers it");
        } else {
            commands.spawn((Fruit, me.1));
            note(commands, me.1, "drops it");
        }
    }
}
