use super::Look;
use crate::service;

/// Service: keeps a pawn facing a target while a branch runs. `#[service(Focus(pawn, point), every = 0ms, on_entry)]`.
///
/// `point` is a point or an `Option` of one, and is read each time the service runs. Leaving the branch clears the
/// focus. A pawn has one focus, so do not put a [`TurnTo`](super::TurnTo) below this service.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::spatial::{Body, Focus, Vec2};
///
/// tree! {
///     struct Stare(body: &mut Body, target: Vec2) {
///         #[service(Focus(body, target), every = 0ms, on_entry)]
///         wait(1s)
///     }
/// }
///
/// let (mut stare, mut body) = (Stare::new(), Body::new(Vec2::ZERO));
/// stare.tick(Duration::ZERO, &mut body, Vec2::Y);
/// assert_eq!(body.focus, Some(Vec2::Y));
/// stare.tick(Duration::from_secs(1), &mut body, Vec2::Y);
/// assert_eq!(body.focus, None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Focus;

#[service]
impl Focus {
    /// Orders the pawn to face `point`.
    pub fn tick<P: Look>(&mut self, pawn: &mut P, point: impl Into<Option<P::Vector>>) {
        pawn.look_at(point.into());
    }

    /// Clears the pawn's focus.
    pub fn exit<P: Look>(&mut self, pawn: &mut P) {
        pawn.look_at(None);
    }
}
