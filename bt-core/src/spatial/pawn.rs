use super::Vector;

/// A character with a place in the world.
///
/// ```
/// use bt_core::spatial::{Pawn, Vec3, in_cone, vec3};
///
/// struct Camera;
///
/// impl Pawn for Camera {
///     type Vector = Vec3;
///
///     fn position(&self) -> Vec3 {
///         vec3(0.0, 3.0, 0.0)
///     }
///
///     fn facing(&self) -> Vec3 {
///         Vec3::NEG_Y
///     }
/// }
///
/// assert!(in_cone(&Camera, vec3(1.0, 0.0, 0.0), 90f32.to_radians()));
/// ```
pub trait Pawn {
    /// `Vec2` or `Vec3`.
    type Vector: Vector;

    /// Where it is. For a walker in 3D, this is where its feet are.
    fn position(&self) -> Self::Vector;

    /// The direction in which it looks, of any length but zero.
    fn facing(&self) -> Self::Vector;
}

/// A pawn that takes orders to move. The game carries them out, at its own speed and with its own physics.
///
/// ```
/// use bt_core::spatial::{Body, Vec2, Walk, vec2};
/// use std::time::Duration;
///
/// let mut body = Body { speed: 2.0, ..Body::new(Vec2::ZERO) };
/// body.head_for(Some(vec2(10.0, 0.0)));
/// body.advance(Duration::from_secs(1));
/// assert_eq!(body.position, vec2(2.0, 0.0));
/// ```
pub trait Walk: Pawn {
    /// Half its width. A pawn has reached a point once it is within a quarter of this.
    fn radius(&self) -> f32;

    /// Orders it straight towards `waypoint`, to halt there. `None` orders it to stop.
    fn head_for(&mut self, waypoint: Option<Self::Vector>);
}

/// A pawn that takes orders to face a point. The game carries them out, at its own rate.
///
/// ```
/// use bt_core::spatial::{Body, Look, Vec2, vec2};
/// use std::time::Duration;
///
/// let mut body = Body::new(Vec2::ZERO);
/// body.look_at(Some(vec2(0.0, 10.0)));
/// body.advance(Duration::from_secs(1));
/// assert!(body.facing.abs_diff_eq(Vec2::Y, 1e-6));
/// ```
pub trait Look: Pawn {
    /// Orders it to face `focus`, even while it moves. `None` leaves it free to face where it is going.
    fn look_at(&mut self, focus: Option<Self::Vector>);
}
