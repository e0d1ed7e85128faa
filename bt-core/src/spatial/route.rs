//! Path following, for [`MoveTo`](super::MoveTo) and [`Follow`](super::Follow).

use super::vector::distance;
use super::{Navigation, Vector, Walk};
use crate::Status;

/// How many corners of a path are kept. The rest are asked for again on the way, so no path needs a heap.
const WINDOW: usize = 8;

/// A pawn that gets no closer for this many ticks may have been pushed behind a wall, and gets a new path.
const PATIENCE: u8 = 30;

/// A goal that has moved by this share of its distance gets a new path. Far goals thus cost few searches.
const DRIFT: f32 = 0.1;

/// The stretch of a path that lies just ahead of a pawn. The default has no path yet.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Route<V> {
    /// Where the goal was when the path was found.
    goal: V,
    /// The start of the current leg.
    behind: V,
    /// The first `len` are the corners ahead, nearest first.
    corners: [V; WINDOW],
    len: u8,
    /// Whether the path goes on after these corners.
    partial: bool,
    /// How close the pawn has come to the next corner, and how many ticks ago.
    closest: f32,
    stalled: u8,
}

impl<V: Vector> Route<V> {
    /// Sends `pawn` on towards `goal`. It succeeds once no more than `radius` is left to walk.
    pub(super) fn follow(
        &mut self,
        pawn: &mut impl Walk<Vector = V>,
        world: &impl Navigation<V>,
        goal: V,
        radius: f32,
    ) -> Status {
        let (position, slack) = (pawn.position(), pawn.radius() / 4.0);
        let radius = radius.max(slack);
        if !distance(position, goal).is_finite() {
            return Status::Failure;
        }
        self.pass_corners(position, slack);
        if self.is_stale(position, goal, slack) {
            *self = Self::find(world, position, goal).unwrap_or_default();
            self.pass_corners(position, slack);
        }
        let Some(&next) = self.ahead().first() else { return Status::Failure };
        if !self.partial && distance(position, goal) <= radius && self.length(position, goal) <= radius {
            return Status::Success;
        }
        if self.is_at_end(position, slack) && distance(next, goal) > radius {
            return Status::Failure;
        }
        self.note_progress(distance(position, next), slack);
        pawn.head_for(Some(next));
        Status::Running
    }

    fn find(world: &impl Navigation<V>, from: V, goal: V) -> Option<Self> {
        let mut path = world.path(from, goal)?;
        let mut route = Self { goal, behind: from, closest: f32::MAX, ..Self::default() };
        for (slot, corner) in route.corners.iter_mut().zip(&mut path) {
            *slot = corner;
            route.len += 1;
        }
        route.partial = usize::from(route.len) == WINDOW && path.next().is_some();
        if route.len == 0 {
            // A path without corners ends where it starts.
            (route.corners[0], route.len) = (from, 1);
        }
        Some(route)
    }

    fn ahead(&self) -> &[V] {
        self.corners.get(..usize::from(self.len)).unwrap_or_default()
    }

    fn is_at_end(&self, position: V, slack: f32) -> bool {
        !self.partial && matches!(*self.ahead(), [end] if distance(position, end) <= slack)
    }

    fn is_stale(&self, position: V, goal: V, slack: f32) -> bool {
        let drift = distance(self.goal, goal);
        self.ahead().len() <= usize::from(self.partial)
            || self.stalled >= PATIENCE
            || drift > DRIFT * distance(position, goal)
            || drift > 0.0 && self.is_at_end(position, slack)
    }

    /// Drops the corners that the pawn has reached or gone round, but never the last.
    fn pass_corners(&mut self, position: V, slack: f32) {
        let direction = |from: V, to: V| (to - from).to_3d().normalize_or_zero();
        while let [corner, after, ..] = *self.ahead() {
            // In a crowd few pawns touch the corner itself, so crossing the plane that halves the turn counts too.
            let onward = direction(self.behind, corner) + direction(corner, after);
            if distance(position, corner) > slack && (position - corner).to_3d().dot(onward) <= 0.0 {
                break;
            }
            self.corners.rotate_left(1);
            (self.behind, self.len, self.closest) = (corner, self.len - 1, f32::MAX);
        }
    }

    /// What is left to walk. The goal stands in for the path's end, since it may have moved or lie beyond it.
    fn length(&self, position: V, goal: V) -> f32 {
        let turns = self.ahead().split_last().map_or(&[][..], |(_, turns)| turns);
        let legs = turns.iter().chain([&goal]);
        legs.fold((position, 0.0), |(from, sum), &to| (to, sum + distance(from, to))).1
    }

    fn note_progress(&mut self, left: f32, slack: f32) {
        if left < self.closest - slack {
            (self.closest, self.stalled) = (left, 0);
        } else {
            self.stalled = self.stalled.saturating_add(1);
        }
    }
}
