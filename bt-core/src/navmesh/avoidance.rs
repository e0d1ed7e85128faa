use core::time::Duration;
use std::borrow::Cow;
use std::vec::Vec;

use dodgy_2d::{Agent, AvoidanceOptions};
use glam::Vec2;

use super::NavMesh;
use super::build::is_in_range;
use super::lanes::Lanes;
use crate::spatial::{Body, Vector};

/// Moves bodies as they were ordered, but round each other (ORCA) and never off the mesh.
///
/// Call [`advance`](Self::advance) once a frame, after the trees, in place of [`Body::advance`]. A body that stands
/// still makes way for one that walks. In a crush bodies overlap, and do not jam.
///
/// ```
/// use bt_core::navmesh::{Avoidance, NavMesh};
/// use bt_core::spatial::{Body, vec2};
/// use std::time::Duration;
///
/// let hall = [vec2(-9.0, -2.0), vec2(9.0, -2.0), vec2(9.0, 2.0), vec2(-9.0, 2.0)];
/// let mesh = NavMesh::from_outline(&hall, &[[]; 0], 0.3)?;
/// let mut bodies = [-3.0, 3.0].map(|x| Body { waypoint: Some(vec2(-x, 0.0)), ..Body::new(vec2(x, 0.0)) });
/// for _ in 0..150 {
///     Avoidance::default().advance(&mut bodies, &mesh, Duration::from_millis(50));
///     assert!(bodies[0].position.distance(bodies[1].position) > 0.59);
/// }
/// assert!(bodies[0].position.distance(vec2(3.0, 0.0)) < 0.01);
/// # Ok::<(), bt_core::navmesh::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avoidance {
    /// How far ahead a body looks for collisions. The default is 1 s.
    pub horizon: Duration,
    /// How many of its nearest neighbours a body avoids. The default is 6.
    pub neighbours: usize,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self { horizon: Duration::from_secs(1), neighbours: 6 }
    }
}

/// A body is this many radii tall, and ignores those on other floors.
const HEIGHT: f32 = 6.0;

/// How much of a body's velocity, as others see it, is its intent.
const INTENT: f32 = 0.15;

/// A walker that is blocked bears up to this many radians aside. All choose the same side, so lanes form.
const SIDESTEP: f32 = 1.0;

/// How many times more of a dodge falls to a body that stands than to one that walks.
const COURTESY: f32 = 4.0;

/// A walker that is hemmed in pushes on at this share of its speed.
const SHOVE: f32 = 0.15;

/// A step is cut into strides no longer than the body's radius, so that it cannot cross a wall. It ends after
/// this many.
const MAX_STRIDES: f32 = 64.0;

impl Avoidance {
    /// Moves and turns every body for `dt`, and sets its `velocity`. The same bodies always give the same result.
    ///
    /// A body whose position, radius or speed is not finite is left where it is.
    pub fn advance<'a, V: Vector + 'a>(
        &self,
        bodies: impl IntoIterator<Item = &'a mut Body<V>>,
        mesh: &NavMesh<V>,
        dt: Duration,
    ) {
        let seconds = dt.as_secs_f32();
        if seconds == 0.0 {
            return;
        }
        let bodies: Vec<_> = bodies.into_iter().filter(|body| is_sound(body)).collect();
        let agents: Vec<_> = bodies.iter().map(|body| agent(body, seconds)).collect();
        let horizon = self.horizon.as_secs_f32().max(seconds);
        let options = AvoidanceOptions { obstacle_margin: 0.0, time_horizon: horizon, obstacle_time_horizon: horizon };
        let range = |body: &Body<V>| 2.0 * (body.radius.max(0.0) + body.speed.max(0.0) * horizon);
        let mean_range = bodies.iter().map(|body| range(body)).sum::<f32>() / bodies.len() as f32;
        let lanes = Lanes::new(bodies.iter().map(|body| body.position.to_3d()), mean_range);

        let (mut nearby, mut neighbours) = (Vec::new(), Vec::new());
        for (i, (body, me)) in bodies.into_iter().zip(&agents).enumerate() {
            nearby.clear();
            lanes.around(body.position.to_3d(), range(body), |other, offset| {
                if other != i && offset.y.abs() <= HEIGHT * me.radius {
                    // The bits of a square sort as the square does.
                    nearby.push((offset.length_squared().to_bits(), other));
                }
            });
            if nearby.len() > self.neighbours {
                nearby.select_nth_unstable_by_key(self.neighbours, |&(squared, _)| squared);
            }
            neighbours.clear();
            neighbours.extend(nearby.iter().take(self.neighbours).map(|&(_, j)| apart(me, &agents[j], j > i)));

            let speed = body.speed.max(0.0);
            let mut step = (body.next_position(seconds) - body.position).ground();
            if !neighbours.is_empty() {
                let dodge = |step: Vec2| {
                    let wish = to_dodgy(step / seconds);
                    let velocity = me.compute_avoiding_velocity(&neighbours, &[], wish, speed, seconds, &options);
                    Vec2::from(velocity.to_array()) * seconds
                };
                step = make_headway(step, dodge);
            }
            body.arrive(slide(body, step, mesh), seconds);
        }
    }
}

/// dodgy panics on numbers that are not finite.
fn is_sound<V: Vector>(body: &Body<V>) -> bool {
    is_in_range(body.position) && is_in_range(Vec2::new(body.radius, body.speed))
}

/// How others see `body`. They allow for where it wants to go, or nobody would make way for one that is held up.
fn agent<V: Vector>(body: &Body<V>, seconds: f32) -> Agent {
    let wish = (body.next_position(seconds) - body.position).ground() / seconds;
    let velocity = if is_in_range(body.velocity) { body.velocity.ground() } else { Vec2::ZERO };
    Agent {
        position: to_dodgy(body.position.ground()),
        velocity: to_dodgy(velocity.lerp(wish, INTENT)),
        radius: body.radius.max(0.0),
        avoidance_responsibility: if body.waypoint.is_some() { 1.0 } else { COURTESY },
    }
}

/// dodgy has another version of glam.
fn to_dodgy(vector: Vec2) -> dodgy_2d::Vec2 {
    vector.to_array().into()
}

/// `other`, shifted if it is exactly where `me` is. dodgy would part the two by an unseeded random draw.
fn apart<'a>(me: &Agent, other: &'a Agent, is_later: bool) -> Cow<'a, Agent> {
    if me.position != other.position {
        return Cow::Borrowed(other);
    }
    let shift = Vec2::splat(if is_later { 0.05 } else { -0.05 } * (me.radius + other.radius));
    Cow::Owned(Agent { position: other.position + to_dodgy(shift), ..other.clone() })
}

/// The step to take in place of `wish`, where `dodge` gives the nearest step that is free of collisions.
///
/// ORCA alone brings two bodies that meet head on to a halt, and deadlocks two crowds in a doorway.
fn make_headway(wish: Vec2, dodge: impl Fn(Vec2) -> Vec2) -> Vec2 {
    let step = dodge(wish);
    let blocked = 1.0 - step.dot(wish) / wish.length_squared();
    if blocked > 0.01 {
        let step = dodge(Vec2::from_angle(SIDESTEP * blocked.min(1.0)).rotate(wish));
        step + wish * (SHOVE - step.length() / wish.length()).max(0.0)
    } else {
        step
    }
}

/// Where `step` takes `body` over the mesh, sliding along any wall that it meets.
fn slide<V: Vector>(body: &Body<V>, step: Vec2, mesh: &NavMesh<V>) -> V {
    if step == Vec2::ZERO || !step.is_finite() {
        return body.position;
    }
    let longest = if body.radius > 0.0 { body.radius } else { f32::INFINITY };
    let strides = (step.length() / longest).ceil().clamp(1.0, MAX_STRIDES);
    let stride = V::from_ground((step / strides).clamp_length_max(longest), 0.0);
    (0..strides as u32).fold(body.position, |position, _| mesh.clamp(position + stride).unwrap_or(position))
}
