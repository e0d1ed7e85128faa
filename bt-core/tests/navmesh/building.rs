use bt_core::navmesh::{MeshError, NavMesh, polyanya};
use bt_core::spatial::{Navigation, Vec2, Vec3, vec2, vec3};

use crate::{hall, rectangle};

#[test]
fn a_bad_outline_is_refused() {
    let room = rectangle(Vec2::ZERO, Vec2::splat(4.0));
    let error = |outline: &[Vec2], obstacle: &[Vec2], radius| NavMesh::from_outline(outline, &[obstacle], radius).err();
    assert_eq!(error(&room, &[], 0.0), None);
    assert_eq!(error(&room, &[Vec2::ONE, Vec2::ONE], 0.3), None);
    for radius in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(error(&room, &[], radius), Some(MeshError::BadRadius));
    }
    for bad in [Vec2::NAN, Vec2::INFINITY, Vec2::MAX] {
        assert_eq!(error(&[Vec2::ZERO, Vec2::X, bad], &[], 0.3), Some(MeshError::BadCoordinate));
        assert_eq!(error(&room, &[Vec2::ZERO, Vec2::X, bad], 0.3), Some(MeshError::BadCoordinate));
    }
    for (outline, obstacle, radius) in [(&room[..], &[][..], 2.5), (&room, &room, 0.3), (&[], &[], 0.3)] {
        assert_eq!(error(outline, obstacle, radius), Some(MeshError::NoFloor));
    }
    assert_eq!(error(&room[..2], &[], 0.0), Some(MeshError::NoFloor));
}

#[test]
fn bad_triangles_are_refused() {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::Y];
    let error = |triangles: &[[u32; 3]]| NavMesh::from_triangles(&vertices, triangles).err();
    assert_eq!(error(&[[0, 1, 2]]), None, "an unused vertex does no harm");
    assert_eq!(error(&[]), Some(MeshError::NoFloor));
    assert_eq!(error(&[[0, 1, 2], [0, 1, 4]]), Some(MeshError::BadTriangle(1)));
    assert_eq!(error(&[[0, 1, 3]]), Some(MeshError::BadTriangle(0)), "an upright triangle is no floor");
    let lost = NavMesh::from_triangles(&[Vec3::ZERO, Vec3::X, vec3(0.0, f32::NAN, 1.0)], &[[0, 1, 2]]);
    assert_eq!(lost.err(), Some(MeshError::BadCoordinate));
}

#[test]
fn obstacles_of_opposite_windings_add_up() {
    let mut other = rectangle(vec2(8.0, 8.0), vec2(16.0, 16.0));
    other.reverse();
    let mesh = hall(&[rectangle(vec2(4.0, 4.0), vec2(12.0, 12.0)), other]);
    assert!([6.0, 10.0, 14.0].iter().all(|&along| mesh.nearest(Vec2::splat(along)).is_none()));
}

#[test]
fn a_gap_narrower_than_the_agent_is_closed() {
    let can_pass = |gap: f32| {
        let mesh = hall(&[rectangle(vec2(9.0, gap), vec2(11.0, 20.0))]);
        mesh.path(vec2(2.0, 10.0), vec2(18.0, 10.0)).is_some()
    };
    assert!(can_pass(0.7) && !can_pass(0.5));
}

#[test]
fn a_flat_polyanya_mesh_serves_in_3d() {
    let mut mesh = polyanya::Triangulation::from_outer_edges(&rectangle(Vec2::ZERO, Vec2::splat(4.0))).as_navmesh();
    mesh.bake();
    let mesh = NavMesh::<Vec3>::from(mesh);
    assert!(mesh.path(vec3(1.0, 0.0, 1.0), vec3(3.0, 0.5, 2.0)).unwrap().eq([vec3(3.0, 0.0, 2.0)]));
}

#[test]
fn stitched_layers_are_one_floor() {
    let mut mesh = polyanya::Mesh::default();
    for x in [0.0, 4.0] {
        let outline = rectangle(vec2(x, 0.0), vec2(x + 4.0, 4.0));
        mesh.layers.push(polyanya::Triangulation::from_outer_edges(&outline).as_layer());
    }
    mesh.bake();
    mesh.stitch_at_points(vec![((0, 1), vec![vec2(4.0, 0.0), vec2(4.0, 4.0)])], false);
    let mesh = NavMesh::<Vec2>::from(mesh);
    assert!(mesh.path(vec2(1.0, 1.0), vec2(7.0, 3.0)).unwrap().eq([vec2(7.0, 3.0)]));
    assert!(mesh.nearest(vec2(8.5, 3.0)).unwrap().abs_diff_eq(vec2(8.0, 3.0), 1e-3));
}
