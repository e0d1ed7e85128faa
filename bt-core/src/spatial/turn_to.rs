use glam::Vec2;

use super::vector::turn_between;
use super::{Look, Vector};
use crate::{Status, task};

/// Task: turns to face a point. `TurnTo::new(point)(pawn)`, or `TurnTo::<Vec3>::new` in 3D.
///
/// It succeeds once the pawn faces the point as seen from above, so a walker need not look up or down. It fails if the
/// point is not finite. However it ends, it clears the pawn's focus.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::spatial::{Body, TurnTo, Vec2, vec2};
///
/// tree! {
///     struct AboutFace(body: &mut Body) {
///         TurnTo::new(body.position - body.facing)(body)
///     }
/// }
///
/// let (mut turn, mut body, dt) = (AboutFace::new(), Body::new(Vec2::ZERO), Duration::from_millis(50));
/// while turn.tick(dt, &mut body) == Status::Running {
///     body.advance(dt);
/// }
/// assert!(body.facing.abs_diff_eq(vec2(-1.0, 0.0), 0.1));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TurnTo<V = Vec2> {
    point: V,
    precision: f32,
}

#[task]
impl<V: Vector> TurnTo<V> {
    /// A turn to within 5° of `point`.
    pub fn new(point: V) -> Self {
        Self::within(point, 5f32.to_radians())
    }

    /// A turn to within `precision` radians of `point`. Less than a thousandth counts as a thousandth.
    pub fn within(point: V, precision: f32) -> Self {
        Self { point, precision: precision.max(1e-3) }
    }

    /// Orders the pawn to face the point, until it does.
    pub fn tick(&mut self, pawn: &mut impl Look<Vector = V>) -> Status {
        let offset = self.point - pawn.position();
        if !offset.to_3d().is_finite() {
            Status::Failure
        } else if turn_between(pawn.facing().ground(), offset.ground()).abs() <= self.precision {
            Status::Success
        } else {
            pawn.look_at(Some(self.point));
            Status::Running
        }
    }

    /// Clears the pawn's focus.
    pub fn finish(&mut self, pawn: &mut impl Look<Vector = V>) {
        pawn.look_at(None);
    }
}
