use core::fmt::Debug;
use core::ops::{Add, Mul, Sub};

use glam::{Vec2, Vec3};

/// A point or a direction: [`Vec2`], or [`Vec3`] with Y up.
///
/// ```
/// use bt_core::spatial::{Vec2, Vec3, Vector, vec2, vec3};
///
/// assert_eq!(vec3(1.0, 5.0, 2.0).ground(), vec2(1.0, 2.0));
/// assert_eq!(Vec3::from_ground(vec2(1.0, 2.0), 5.0), vec3(1.0, 5.0, 2.0));
/// assert_eq!(Vec2::from_ground(vec2(1.0, 2.0), 5.0), vec2(1.0, 2.0));
/// ```
pub trait Vector:
    Copy + Debug + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    /// The point above `ground` at `height`, which 2D ignores.
    fn from_ground(ground: Vec2, height: f32) -> Self;

    /// The point as seen from above.
    fn ground(self) -> Vec2;

    /// The height of the point, which is 0 in 2D.
    fn height(self) -> f32;

    /// The same point in 3D, where the 2D plane lies at height 0.
    #[inline]
    fn to_3d(self) -> Vec3 {
        Vec3::from_ground(self.ground(), self.height())
    }
}

impl Vector for Vec2 {
    #[inline]
    fn from_ground(ground: Vec2, _: f32) -> Self {
        ground
    }

    #[inline]
    fn ground(self) -> Vec2 {
        self
    }

    #[inline]
    fn height(self) -> f32 {
        0.0
    }
}

impl Vector for Vec3 {
    #[inline]
    fn from_ground(ground: Vec2, height: f32) -> Self {
        Vec3::new(ground.x, height, ground.y)
    }

    #[inline]
    fn ground(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }

    #[inline]
    fn height(self) -> f32 {
        self.y
    }
}

pub(super) fn distance<V: Vector>(a: V, b: V) -> f32 {
    (a - b).to_3d().length()
}

/// The turn from one direction on the ground to another, in `-π..=π`. It is 0 if either has no length.
pub(super) fn turn_between(from: Vec2, to: Vec2) -> f32 {
    if from == Vec2::ZERO || to == Vec2::ZERO {
        return 0.0;
    }
    Vec2::new(from.dot(to), from.perp_dot(to)).to_angle()
}
