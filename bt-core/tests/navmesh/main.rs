//! The navigation mesh and local avoidance, with the stock nodes walking on them.

mod avoidance;
mod building;
mod paths;

use std::time::Duration;

use bt_core::navmesh::NavMesh;
use bt_core::spatial::{Vec2, Vec3, vec2, vec3};

const DT: Duration = Duration::from_millis(50);

fn rectangle(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

/// A hall 20 square, for agents of radius 0.3.
fn hall(obstacles: &[[Vec2; 4]]) -> NavMesh {
    NavMesh::from_outline(&rectangle(Vec2::ZERO, Vec2::splat(20.0)), obstacles, 0.3).unwrap()
}

/// A ground floor (x 0 to 10, z 0 to 4), a landing, a ramp that turns back, and a balcony 3 above the ground floor.
fn house() -> NavMesh<Vec3> {
    let ground = [(0, 0, 0), (10, 0, 0), (10, 0, 4), (0, 0, 4)];
    let landing = [(14, 0, 0), (14, 0, 4), (14, 0, 8), (10, 0, 8), (10, 0, 5)];
    let balcony = [(4, 3, 5), (4, 3, 8), (0, 3, 8), (0, 3, 0), (4, 3, 0)];
    let points = ground.into_iter().chain(landing).chain(balcony);
    let vertices: Vec<_> = points.map(|(x, y, z)| vec3(x as f32, y as f32, z as f32)).collect();
    let quads = [[0, 1, 2, 3], [1, 4, 5, 2], [5, 6, 7, 8], [8, 7, 10, 9], [9, 11, 12, 13]];
    let mut triangles: Vec<_> = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [d, c, a]]).collect();
    triangles.extend([[2, 5, 8], [9, 10, 11]]);
    NavMesh::from_triangles(&vertices, &triangles).unwrap()
}
