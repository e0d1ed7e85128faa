//! A navigation mesh and local avoidance for the [`spatial`](crate::spatial) nodes. Needs the `navmesh` feature.
//!
//! [`NavMesh`] finds paths with [`polyanya`], and [`Avoidance`] steers bodies round each other with `dodgy_2d`. Both
//! libraries allocate as they work.

mod avoidance;
mod border;
mod build;
mod error;
mod lanes;
mod mesh;

pub use avoidance::Avoidance;
pub use error::MeshError;
pub use mesh::NavMesh;
pub use polyanya;
