//! Stock nodes for agents that see, hear, walk and turn, in 2D and 3D. Needs the `spatial` feature.
//!
//! | Kind | Nodes |
//! |---|---|
//! | Tasks | [`MoveTo`], [`Follow`], [`TurnTo`], [`pick_reachable_point`] |
//! | Conditions | [`in_cone`], [`at_location`], [`path_exists`] |
//! | Services | [`Senses::perceive`], [`Focus`], [`measure_distance`] |
//!
//! The nodes reach the game through five traits. Its characters implement [`Pawn`], [`Walk`] and [`Look`], or are
//! [`Body`]s. Its world implements [`Navigation`] and [`Surroundings`].
//!
//! Points are glam's [`Vec2`] or [`Vec3`], with Y up in 3D, and angles are in radians. Nothing here allocates.

mod body;
mod focus;
mod follow;
mod measure;
mod move_to;
mod navigation;
mod pawn;
mod route;
mod senses;
mod turn_to;
mod vector;

pub use body::Body;
pub use focus::Focus;
pub use follow::Follow;
pub use glam::{self, Vec2, Vec3, vec2, vec3};
pub use measure::{at_location, in_cone, measure_distance};
pub use move_to::MoveTo;
pub use navigation::{Navigation, OpenSpace, path_exists, pick_reachable_point};
pub use pawn::{Look, Pawn, Walk};
pub use senses::{Noise, Senses, Surroundings};
pub use turn_to::TurnTo;
pub use vector::Vector;
