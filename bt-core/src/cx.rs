//! The one implicit name in a tree.

use crate::Rng;
use core::time::Duration;

/// `cx`: the time and the random numbers, in any expression of a tree. `K` is the tree's clock.
///
/// A tree that names `cx.rng`, or lends the whole of `cx`, draws random numbers and is made with `seeded`.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Drift(x: &mut f32) { *x += 2.0 * cx.dt.as_secs_f32() } }
///
/// let mut x = 0.0;
/// Drift::new().tick(Duration::from_millis(500), &mut x);
/// assert_eq!(x, 1.0);
/// ```
#[derive(Debug)]
pub struct Cx<'a, K = Duration> {
    /// The part of this tick's time that this lane has not spent. For a service, the time since it last ran.
    pub dt: K,
    /// The tree's clock.
    pub now: K,
    /// The tree's generator.
    pub rng: &'a mut Rng,
}
