use core::f32::consts::TAU;
use core::time::Duration;

use glam::Vec2;

use super::vector::{distance, turn_between};
use super::{Look, Pawn, Vector, Walk};

/// A ready-made pawn that moves at a steady speed and turns about the vertical, for games without one of their own.
///
/// A tree gives it orders, and [`advance`](Self::advance) carries them out.
///
/// ```
/// use bt_core::spatial::{Body, Vec3, vec3};
/// use std::time::Duration;
///
/// let mut body = Body { speed: 4.0, waypoint: Some(vec3(0.0, 0.0, 3.0)), ..Body::new(Vec3::ZERO) };
/// body.advance(Duration::from_secs(1));
/// assert_eq!(body.position, vec3(0.0, 0.0, 3.0));
/// assert!(body.facing.abs_diff_eq(Vec3::Z, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body<V = Vec2> {
    /// Where it is.
    pub position: V,
    /// The direction in which it looks.
    pub facing: V,
    /// How it moved in its last step, in units per second.
    pub velocity: V,
    /// Half its width.
    pub radius: f32,
    /// Its top speed, in units per second.
    pub speed: f32,
    /// How fast it turns, in radians per second.
    pub turn_rate: f32,
    /// The point that it was ordered towards.
    pub waypoint: Option<V>,
    /// The point that it was ordered to face.
    pub focus: Option<V>,
}

impl<V: Vector> Body<V> {
    /// A person, in metres: 0.3 in radius, walking at 1.4 a second, turning once a second and facing along X.
    pub fn new(position: V) -> Self {
        Self {
            position,
            facing: V::from_ground(Vec2::X, 0.0),
            velocity: V::default(),
            radius: 0.3,
            speed: 1.4,
            turn_rate: TAU,
            waypoint: None,
            focus: None,
        }
    }

    /// Moves and turns for `dt`, as ordered, with no regard for walls or other bodies.
    pub fn advance(&mut self, dt: Duration) {
        let seconds = dt.as_secs_f32();
        if seconds > 0.0 {
            self.arrive(self.next_position(seconds), seconds);
        }
    }

    /// Where its orders take it in `seconds`.
    pub(crate) fn next_position(&self, seconds: f32) -> V {
        let Some(waypoint) = self.waypoint else { return self.position };
        let stride = self.speed.max(0.0) * seconds;
        match distance(self.position, waypoint) {
            left if !left.is_finite() => self.position,
            left if left <= stride => waypoint,
            left => self.position + (waypoint - self.position) * (stride / left),
        }
    }

    /// Ends a step of `seconds` at `position`, turning on the way.
    pub(crate) fn arrive(&mut self, position: V, seconds: f32) {
        if let Some(point) = self.focus.or(self.waypoint) {
            let facing = self.facing.ground().normalize_or(Vec2::X);
            let turn = turn_between(facing, (point - self.position).ground().normalize_or_zero());
            let turn = turn.abs().min(self.turn_rate.max(0.0) * seconds).copysign(turn);
            self.facing = V::from_ground(Vec2::from_angle(turn).rotate(facing), 0.0);
        }
        self.velocity = (position - self.position) * seconds.recip();
        self.position = position;
    }
}

impl<V: Vector> Pawn for Body<V> {
    type Vector = V;

    fn position(&self) -> V {
        self.position
    }

    fn facing(&self) -> V {
        self.facing
    }
}

impl<V: Vector> Walk for Body<V> {
    fn radius(&self) -> f32 {
        self.radius
    }

    fn head_for(&mut self, waypoint: Option<V>) {
        self.waypoint = waypoint;
    }
}

impl<V: Vector> Look for Body<V> {
    fn look_at(&mut self, focus: Option<V>) {
        self.focus = focus;
    }
}
