//! What the intruder does until a player takes over.

use bt_core::navmesh::NavMesh;
use bt_core::prelude::*;
use bt_core::spatial::{Body, MoveTo, vec2};

use crate::level::HIDEOUT;

tree! {
    pub struct Script(body: &mut Body, mesh: &NavMesh) {
        sequence {
            // Steps into the hall, is seen, and runs.
            wait(1s),
            MoveTo::new(vec2(8.0, 7.0), 0.2)(body, mesh),
            wait(800ms),
            MoveTo::new(HIDEOUT, 0.2)(body, mesh),
            wait(14s),
            // Treads on the gravel, out of sight, and runs again.
            MoveTo::new(vec2(11.5, 13.5), 0.2)(body, mesh),
            MoveTo::new(HIDEOUT, 0.2)(body, mesh),
            wait(16s),
        }
    }
}
