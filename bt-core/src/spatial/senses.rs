use core::time::Duration;

use glam::Vec2;

use super::vector::distance;
use super::{Pawn, at_location, in_cone};

/// What there is for a pawn of type `P` to see and hear.
///
/// Each method is given the pawn, so that a game can leave out its friends, or cast rays from its eyes.
///
/// ```
/// use bt_core::spatial::{Body, Senses, Surroundings, Vec2, vec2};
///
/// /// Rabbits, and a hedge along x = 10.
/// struct Field(Vec<Vec2>);
///
/// impl Surroundings<Body> for Field {
///     type Actor = usize;
///
///     fn actors(&self, _: &Body, _range: f32) -> impl Iterator<Item = (usize, Vec2)> {
///         self.0.iter().copied().enumerate()
///     }
///
///     fn line_of_sight(&self, fox: &Body, point: Vec2) -> bool {
///         (fox.position.x < 10.0) == (point.x < 10.0)
///     }
/// }
///
/// let (fox, field) = (Body::new(vec2(8.0, 0.0)), Field(vec![vec2(11.0, 0.0), vec2(9.5, 1.0)]));
/// assert_eq!(Senses::DEFAULT.look(&fox, &field, None), Some((1, vec2(9.5, 1.0))));
/// ```
pub trait Surroundings<P: Pawn> {
    /// Names an actor: an entity, a handle or an index.
    type Actor: Copy + PartialEq;

    /// The actors that `pawn` would take as a target, and where they are. Those beyond `range` may be left out.
    fn actors(&self, pawn: &P, range: f32) -> impl Iterator<Item = (Self::Actor, P::Vector)>;

    /// Whether nothing blocks the view from `pawn` to `point`. It is asked only for points in range and in the cone.
    fn line_of_sight(&self, pawn: &P, point: P::Vector) -> bool;

    /// The recent noises that `pawn` would care about. By default there are none.
    ///
    /// Keep each noise for at least one period of the service, or it may go unheard.
    fn noises(&self, _pawn: &P) -> impl Iterator<Item = Noise<P::Vector>> {
        core::iter::empty()
    }
}

/// A sound that was made somewhere. The game keeps a list of them, and adds each frame's time to their ages.
///
/// ```
/// use bt_core::spatial::{Noise, vec2};
/// use std::time::Duration;
///
/// let mut noises = vec![Noise::new(vec2(4.0, 2.0), 15.0)];
/// // Once a frame:
/// noises.retain_mut(|noise| {
///     noise.age += Duration::from_millis(16);
///     noise.age <= Duration::from_secs(1)
/// });
/// assert_eq!(noises[0].age.as_millis(), 16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Noise<V = Vec2> {
    /// Where it was made.
    pub position: V,
    /// How far it carries, to a pawn whose [`hearing`](Senses::hearing) is 1.
    pub range: f32,
    /// How long ago it was made.
    pub age: Duration,
}

impl<V> Noise<V> {
    /// A noise that was made just now.
    pub const fn new(position: V, range: f32) -> Self {
        Self { position, range, age: Duration::ZERO }
    }
}

/// How well a kind of agent sees, hears and remembers. [`perceive`](Self::perceive) is the service.
///
/// ```
/// use bt_core::spatial::Senses;
///
/// const HOUND: Senses = Senses { hearing: 3.0, field_of_view: 240f32.to_radians(), ..Senses::DEFAULT };
/// assert_eq!(HOUND.sight_range, 20.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Senses {
    /// How far away it notices an actor.
    pub sight_range: f32,
    /// How much further than `sight_range` it keeps a target in view, so that one at the limit does not flicker.
    pub sight_margin: f32,
    /// The width of its sight cone from edge to edge, in radians.
    pub field_of_view: f32,
    /// Multiplies the range of each noise. 0 is deaf.
    pub hearing: f32,
    /// How long it remembers a place after it last saw or heard anything.
    pub memory: Duration,
}

impl Senses {
    /// A person, in metres: sees 20 (and a target 2 further) in a 110° cone, hears normally, and remembers for 10 s.
    pub const DEFAULT: Self = Self {
        sight_range: 20.0,
        sight_margin: 2.0,
        field_of_view: 110f32.to_radians(),
        hearing: 1.0,
        memory: Duration::from_secs(10),
    };

    /// Service: looks, listens and forgets, and writes three keys. `dt` is the time since it last ran: `cx.dt`.
    ///
    /// | Key | Holds |
    /// |---|---|
    /// | `target` | The actor in sight. A noise gives a place, but no target. |
    /// | `last_known` | Where the target was last seen, or the place of a later noise. |
    /// | `certainty` | 1 at each sighting or noise, falling evenly to 0 over `memory`. That clears `last_known`. |
    ///
    /// All that it remembers is in the keys, so it outlasts the branch, and a tree may clear `last_known` sooner.
    pub fn perceive<P: Pawn, W: Surroundings<P>>(
        &self,
        target: &mut Option<W::Actor>,
        last_known: &mut Option<P::Vector>,
        certainty: &mut f32,
        pawn: &P,
        world: &W,
        dt: Duration,
    ) {
        let seen = self.look(pawn, world, *target);
        *target = seen.map(|(actor, _)| actor);
        let faded = self.fade(*certainty, dt);
        let heard = || self.listen(pawn, world, dt).map(|noise| (noise.position, self.fade(1.0, noise.age)));
        match seen.map(|(_, position)| (position, 1.0)).or_else(heard) {
            Some((position, fresh)) if seen.is_some() || fresh > faded => {
                (*last_known, *certainty) = (Some(position), fresh);
            }
            _ if *certainty > 0.0 && faded == 0.0 => (*last_known, *certainty) = (None, 0.0),
            _ => *certainty = faded,
        }
    }

    /// The actor that `pawn` sees, and where it is: `current` for as long as that is in view, or else the nearest.
    pub fn look<P: Pawn, W: Surroundings<P>>(
        &self,
        pawn: &P,
        world: &W,
        current: Option<W::Actor>,
    ) -> Option<(W::Actor, P::Vector)> {
        let furthest = self.sight_range + self.sight_margin.max(0.0);
        let in_view = |point| in_cone(pawn, Some(point), self.field_of_view) && world.line_of_sight(pawn, point);
        let (mut nearest, mut range) = (None, self.sight_range);
        for (actor, position) in world.actors(pawn, furthest) {
            let away = distance(pawn.position(), position);
            if Some(actor) == current {
                if away <= furthest && in_view(position) {
                    return Some((actor, position));
                }
            } else if away <= range && in_view(position) {
                (nearest, range) = (Some((actor, position)), away);
            }
        }
        nearest
    }

    /// The latest noise that `pawn` heard in the last `dt`. Walls do not stop it.
    pub fn listen<P: Pawn>(&self, pawn: &P, world: &impl Surroundings<P>, dt: Duration) -> Option<Noise<P::Vector>> {
        let carries = |noise: &Noise<_>| at_location(pawn, Some(noise.position), noise.range * self.hearing);
        let heard = world.noises(pawn).filter(|noise| self.hearing > 0.0 && noise.age <= dt && carries(noise));
        heard.min_by_key(|noise| noise.age)
    }

    fn fade(&self, certainty: f32, time: Duration) -> f32 {
        // With no memory the quotient is infinite or NaN, and `max` turns both into 0.
        (certainty - time.div_duration_f32(self.memory)).max(0.0)
    }
}

impl Default for Senses {
    fn default() -> Self {
        Self::DEFAULT
    }
}
