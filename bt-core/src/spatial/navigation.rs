use core::f32::consts::TAU;

use glam::Vec2;

use super::vector::distance;
use super::{Pawn, Vector};
use crate::Rng;

/// A world that finds paths: the `navmesh` feature's `NavMesh`, [`OpenSpace`], or a game's own grid or engine.
///
/// ```
/// use bt_core::spatial::{Body, Navigation, Vec2, path_exists, vec2};
///
/// /// Streets that run along the axes, with the sea to the west.
/// struct Town;
///
/// impl Navigation<Vec2> for Town {
///     fn path(&self, from: Vec2, to: Vec2) -> Option<impl Iterator<Item = Vec2>> {
///         (to.x >= 0.0).then(|| [vec2(to.x, from.y), to].into_iter())
///     }
/// }
///
/// let body = Body::new(Vec2::ZERO);
/// assert!(path_exists(&body, &Town, vec2(3.0, 4.0)));
/// assert!(!path_exists(&body, &Town, vec2(-3.0, 4.0)));
/// ```
pub trait Navigation<V: Vector> {
    /// The corners of a path, without its start and with its end, or `None` if there is no path.
    ///
    /// The path may end short of a `to` that nobody can stand on.
    fn path(&self, from: V, to: V) -> Option<impl Iterator<Item = V>>;

    /// The place to stand that is nearest to `point`, if there is one close by. By default, `point` itself.
    fn nearest(&self, point: V) -> Option<V> {
        Some(point)
    }
}

/// A world without obstacles, where every path is a straight line.
///
/// ```
/// use bt_core::spatial::{Navigation, OpenSpace, Vec3};
///
/// assert!(OpenSpace.path(Vec3::ZERO, Vec3::ONE).unwrap().eq([Vec3::ONE]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenSpace;

impl<V: Vector> Navigation<V> for OpenSpace {
    fn path(&self, from: V, to: V) -> Option<impl Iterator<Item = V>> {
        distance(from, to).is_finite().then(|| core::iter::once(to))
    }
}

/// Condition: there is a path from `pawn` to `point`. It is false for a `point` of `None`.
///
/// Each check is a search, so check it on entry only, or from a service that writes a key.
///
/// ```
/// use bt_core::spatial::{Body, OpenSpace, Vec2, path_exists};
///
/// assert!(path_exists(&Body::new(Vec2::ZERO), &OpenSpace, Vec2::ONE));
/// ```
pub fn path_exists<P: Pawn>(pawn: &P, world: &impl Navigation<P::Vector>, point: impl Into<Option<P::Vector>>) -> bool {
    point.into().is_some_and(|point| world.path(pawn.position(), point).is_some())
}

/// Task: writes to `key` a random point that is within `radius` of `origin`, and has a path from there.
///
/// It draws evenly from the level disc around `origin`, and moves each draw to the [nearest](Navigation::nearest)
/// place to stand. After 32 bad draws it clears `key` and fails.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::spatial::{OpenSpace, Vec2, pick_reachable_point};
///
/// #[derive(Blackboard, Default)]
/// struct Memory {
///     spot: Option<Vec2>,
/// }
///
/// tree! {
///     struct Choose(bb: &mut Board<Memory>) {
///         pick_reachable_point(&mut bb.spot, &OpenSpace, Vec2::ZERO, 5.0, cx.rng)
///     }
/// }
///
/// let mut bb = Board::new(Memory::default());
/// assert_eq!(Choose::seeded(1).tick(Duration::ZERO, &mut bb), Status::Success);
/// assert!(bb.spot.unwrap().length() <= 5.0);
/// ```
pub fn pick_reachable_point<V: Vector>(
    key: &mut Option<V>,
    world: &impl Navigation<V>,
    origin: V,
    radius: f32,
    rng: &mut Rng,
) -> bool {
    const DRAWS: usize = 32;
    *key = (0..DRAWS).find_map(|_| {
        // The larger of two even draws has the density that spreads points evenly over a disc.
        let offset = Vec2::from_angle(rng.unit() * TAU) * rng.unit().max(rng.unit()) * radius;
        let point = world.nearest(origin + V::from_ground(offset, 0.0))?;
        (distance(origin, point) <= radius && world.path(origin, point).is_some()).then_some(point)
    });
    key.is_some()
}
