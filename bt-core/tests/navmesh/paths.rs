use bt_core::navmesh::{Avoidance, NavMesh};
use bt_core::spatial::{Body, MoveTo, Navigation, Vec2, Vec3, Vector, path_exists, pick_reachable_point, vec2, vec3};
use bt_core::{Rng, Status};

use crate::{DT, hall, house, rectangle};

/// Walks from one point to another, once freely and once held to the mesh, and never leaves the floor.
#[track_caller]
fn walk<V: Vector>(mesh: &NavMesh<V>, from: V, to: V) {
    for held in [false, true] {
        let (mut body, mut task) = (Body { speed: 4.0, ..Body::new(from) }, MoveTo::new(to, 0.1));
        let result = (0..2000).find_map(|_| {
            let status = task.tick(&mut body, mesh);
            if held {
                Avoidance::default().advance([&mut body], mesh, DT);
            } else {
                body.advance(DT);
            }
            let floor = mesh.nearest(body.position).unwrap();
            assert!((floor - body.position).to_3d().length() < 0.1, "{from:?} to {to:?} strays at {body:?}");
            (status != Status::Running).then_some(status)
        });
        assert_eq!(result, Some(Status::Success), "{from:?} to {to:?} ends at {body:?}");
    }
}

#[test]
fn every_path_among_random_obstacles_can_be_walked() {
    let mut walked = 0;
    for seed in 0..20 {
        let mut rng = Rng::seeded(seed);
        let mut point = |scale| vec2(rng.unit(), rng.unit()) * scale;
        let boxes: Vec<_> = (0..25).map(|_| (point(20.0), point(4.0) + 0.1, point(2.0) - 1.0)).collect();
        let turned = |&(at, size, turn): &(Vec2, Vec2, Vec2)| {
            rectangle(Vec2::ZERO, size).map(|corner| at + turn.normalize().rotate(corner))
        };
        let mesh = hall(&boxes.iter().map(turned).collect::<Vec<_>>());
        for _ in 0..10 {
            let (Some(from), Some(to)) = (mesh.nearest(point(20.0)), mesh.nearest(point(20.0))) else { continue };
            assert_eq!(mesh.path(from, to).is_some(), mesh.path(to, from).is_some(), "{seed}: {from} and {to}");
            if mesh.path(from, to).is_some() {
                walk(&mesh, from, to);
                walked += 1;
            }
        }
    }
    assert!(walked > 100);
}

#[test]
fn every_point_of_a_house_can_be_walked_to() {
    let (mesh, mut rng) = (house(), Rng::seeded(1));
    let points = std::iter::repeat_with(|| vec3(rng.unit() * 14.0, rng.unit() * 3.0, rng.unit() * 8.0));
    let points: Vec<_> = points.filter_map(|point| mesh.nearest(point)).take(150).collect();
    points.windows(2).for_each(|pair| walk(&mesh, pair[0], pair[1]));
}

#[test]
fn the_way_to_the_floor_above_is_the_ramp() {
    let (below, above) = (vec3(2.0, 0.0, 2.0), vec3(2.0, 3.0, 2.0));
    let mesh = house();
    let path: Vec<_> = mesh.path(below, above).unwrap().collect();
    assert_eq!(path, [vec3(10.0, 0.0, 4.0), vec3(10.0, 0.0, 5.0), vec3(4.0, 3.0, 5.0), above]);
    walk(&mesh, below, above);
}

#[test]
fn the_nearest_point_is_exact_and_within_reach() {
    let mesh = hall(&[]);
    assert!(mesh.nearest(vec2(-0.5, 7.0)).unwrap().abs_diff_eq(vec2(0.3, 7.0), 1e-3));
    assert_eq!(mesh.nearest(vec2(-1.5, 7.0)), None);
    assert!(mesh.with_reach(2.0).nearest(vec2(-1.5, 7.0)).is_some());
    assert!(house().nearest(vec3(9.0, 1.0, 7.0)).unwrap().abs_diff_eq(vec3(9.0, 0.5, 7.0), 1e-5));
    assert_eq!(house().nearest(vec3(2.0, 1.5, 2.0)), None, "between two floors");
}

#[test]
fn no_path_leads_to_an_island_or_to_a_point_that_is_no_number() {
    let mesh = hall(&[rectangle(vec2(9.0, -1.0), vec2(11.0, 21.0))]);
    let (west, east) = (Body::new(vec2(5.0, 5.0)), Body::new(vec2(15.0, 5.0)));
    assert!(path_exists(&west, &mesh, vec2(1.0, 19.0)) && path_exists(&east, &mesh, vec2(19.0, 19.0)));
    for goal in [east.position, vec2(50.0, 5.0), Vec2::NAN, Vec2::INFINITY, Vec2::MAX] {
        assert!(!path_exists(&west, &mesh, goal) && !path_exists(&Body::new(goal), &mesh, west.position));
    }
    assert!(!path_exists(&Body::new(Vec3::ONE), &house(), vec3(1.0, f32::NAN, 1.0)));
}

#[test]
fn a_picked_point_is_never_across_a_wall() {
    let mesh = hall(&[rectangle(vec2(9.0, -1.0), vec2(9.2, 21.0))]);
    let (mut spot, mut rng) = (None, Rng::seeded(3));
    for _ in 0..100 {
        assert!(pick_reachable_point(&mut spot, &mesh, vec2(8.0, 10.0), 6.0, &mut rng));
        assert!(spot.unwrap().x < 8.71);
    }
}
