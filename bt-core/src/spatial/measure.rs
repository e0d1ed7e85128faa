//! Where a point lies from a pawn. Each function takes a point or an `Option` of one, so a key can be passed as it is.

use glam::Vec2;

use super::vector::distance;
use super::{Pawn, Vector};

/// Condition: `point` is inside the cone, `angle` wide from edge to edge, around the way that `pawn` faces.
///
/// The cone has no end, and includes its tip. A `point` of `None` is outside.
///
/// ```
/// use bt_core::spatial::{Body, Vec2, in_cone, vec2};
///
/// let body = Body::new(Vec2::ZERO);
/// assert!(in_cone(&body, vec2(5.0, 4.0), 90f32.to_radians()));
/// assert!(!in_cone(&body, vec2(4.0, 5.0), 90f32.to_radians()));
/// ```
pub fn in_cone<P: Pawn>(pawn: &P, point: impl Into<Option<P::Vector>>, angle: f32) -> bool {
    point.into().is_some_and(|point| {
        let (facing, offset) = (pawn.facing().to_3d(), (point - pawn.position()).to_3d());
        // An arc tangent stays exact in a narrow cone, where a cosine does not.
        let off_axis = Vec2::new(facing.dot(offset), facing.cross(offset).length()).to_angle();
        point == pawn.position() || off_axis <= angle / 2.0
    })
}

/// Condition: `pawn` is within `radius` of `point`, in a straight line. It is false for a `point` of `None`.
///
/// ```
/// use bt_core::spatial::{Body, Vec2, at_location, vec2};
///
/// let body = Body::new(Vec2::ZERO);
/// assert!(at_location(&body, vec2(3.0, 4.0), 5.0));
/// assert!(!at_location(&body, None, 5.0));
/// ```
pub fn at_location<P: Pawn>(pawn: &P, point: impl Into<Option<P::Vector>>, radius: f32) -> bool {
    point.into().is_some_and(|point| distance(pawn.position(), point) <= radius)
}

/// Service: writes the straight distance from `pawn` to `point` to `key`.
///
/// A `point` of `None` is `f32::MAX` away, so that `bb.range < 2.0` is false without a target.
///
/// ```
/// use bt_core::spatial::{Body, Vec2, measure_distance, vec2};
///
/// let mut range = 0.0;
/// measure_distance(&mut range, &Body::new(Vec2::ZERO), vec2(3.0, 4.0));
/// assert_eq!(range, 5.0);
/// ```
pub fn measure_distance<P: Pawn>(key: &mut f32, pawn: &P, point: impl Into<Option<P::Vector>>) {
    *key = point.into().map_or(f32::MAX, |point| distance(pawn.position(), point));
}
