use glam::Vec2;

use super::route::Route;
use super::{Navigation, Vector, Walk};
use crate::{Status, task};

/// Task: walks to a point. `MoveTo::new(goal, radius)(pawn, world)`, or `MoveTo::<Vec3>::new` in 3D.
///
/// It succeeds once no more than `radius` is left to walk, so never through a wall. It fails at once if there is no
/// path, and at the end of a path that stops further than `radius` from the goal. However it ends, an abort included,
/// it stops the pawn. A pawn that is blocked keeps asking for new paths, which a `#[time_limit]` can bound.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::spatial::{Body, MoveTo, OpenSpace, Vec2, vec2};
///
/// tree! {
///     struct Errand(body: &mut Body) {
///         MoveTo::new(vec2(3.0, 4.0), 0.5)(body, &OpenSpace)
///     }
/// }
///
/// let (mut errand, mut body, dt) = (Errand::new(), Body::new(Vec2::ZERO), Duration::from_millis(50));
/// while errand.tick(dt, &mut body) == Status::Running {
///     body.advance(dt);
/// }
/// assert!(body.position.distance(vec2(3.0, 4.0)) <= 0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MoveTo<V = Vec2> {
    goal: V,
    radius: f32,
    route: Route<V>,
}

#[task]
impl<V: Vector> MoveTo<V> {
    /// A walk to within `radius` of `goal`.
    pub fn new(goal: V, radius: f32) -> Self {
        Self { goal, radius, route: Route::default() }
    }

    /// Sends the pawn towards the next corner of its path.
    pub fn tick(&mut self, pawn: &mut impl Walk<Vector = V>, world: &impl Navigation<V>) -> Status {
        self.route.follow(pawn, world, self.goal, self.radius)
    }

    /// Stops the pawn.
    pub fn finish(&mut self, pawn: &mut impl Walk<Vector = V>) {
        pawn.head_for(None);
    }
}
