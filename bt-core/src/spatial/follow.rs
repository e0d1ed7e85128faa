use glam::Vec2;

use super::route::Route;
use super::{Navigation, Vector, Walk};
use crate::{Status, task};

/// Task: walks to a moving target. `Follow::new(radius)(pawn, world, goal)`, or `Follow::<Vec3>::new` in 3D.
///
/// It acts as [`MoveTo`](super::MoveTo) does, but reads `goal` on every tick, and finds a new path when the goal has
/// moved by a tenth of its distance from the pawn. `goal` is a point or an `Option` of one, and `None` fails.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::spatial::{Body, Follow, OpenSpace, Vec2, vec2};
///
/// tree! {
///     struct Heel(dog: &mut Body, owner: Vec2) {
///         Follow::new(1.0)(dog, &OpenSpace, owner)
///     }
/// }
///
/// let (mut heel, mut dog, dt) = (Heel::new(), Body::new(Vec2::ZERO), Duration::from_millis(50));
/// let mut owner = vec2(5.0, 0.0);
/// while heel.tick(dt, &mut dog, owner) == Status::Running {
///     dog.advance(dt);
///     owner.y += 0.03;
/// }
/// assert!(dog.position.distance(owner) <= 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follow<V = Vec2> {
    radius: f32,
    route: Route<V>,
}

#[task]
impl<V: Vector> Follow<V> {
    /// A walk to within `radius` of the target.
    pub fn new(radius: f32) -> Self {
        Self { radius, route: Route::default() }
    }

    /// Sends the pawn towards the next corner of its path to `goal`.
    pub fn tick(
        &mut self,
        pawn: &mut impl Walk<Vector = V>,
        world: &impl Navigation<V>,
        goal: impl Into<Option<V>>,
    ) -> Status {
        goal.into().map_or(Status::Failure, |goal| self.route.follow(pawn, world, goal, self.radius))
    }

    /// Stops the pawn.
    pub fn finish(&mut self, pawn: &mut impl Walk<Vector = V>) {
        pawn.head_for(None);
    }
}
