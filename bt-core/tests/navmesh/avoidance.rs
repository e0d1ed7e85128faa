use std::f32::consts::TAU;
use std::time::Duration;

use bt_core::Status;
use bt_core::navmesh::{Avoidance, NavMesh};
use bt_core::spatial::{Body, MoveTo, Vec2, Vector, vec2, vec3};

use crate::{DT, hall, house, rectangle};

/// Walks everyone to their goal, and gives the closest that two of them came.
#[track_caller]
fn cross<V: Vector>(mesh: &NavMesh<V>, trips: impl IntoIterator<Item = (V, V)>) -> f32 {
    let (mut bodies, mut tasks): (Vec<_>, Vec<_>) =
        trips.into_iter().map(|(from, to)| (Body::new(from), Some(MoveTo::new(to, 0.3)))).unzip();
    let mut closest = f32::MAX;
    for _ in 0..1200 {
        for (body, task) in bodies.iter_mut().zip(&mut tasks) {
            match task.as_mut().map(|task| task.tick(body, mesh)) {
                Some(Status::Success) => task.take().unwrap().finish(body),
                status => assert_ne!(status, Some(Status::Failure)),
            }
        }
        if tasks.iter().all(Option::is_none) {
            return closest;
        }
        Avoidance::default().advance(&mut bodies, mesh, DT);
        for (i, body) in bodies.iter().enumerate() {
            let gaps = bodies[..i].iter().map(|other| (other.position - body.position).to_3d().length());
            closest = gaps.fold(closest, f32::min);
        }
    }
    panic!("they jammed");
}

#[test]
fn a_ring_of_bodies_swaps_sides_without_colliding() {
    let spokes = (0..12).map(|i| Vec2::from_angle(i as f32 * TAU / 12.0) * 6.0);
    assert!(cross(&hall(&[]), spokes.map(|spoke| (10.0 + spoke, 10.0 - spoke))) > 0.55);
}

#[test]
fn two_groups_pass_through_one_door() {
    let mesh = hall(&[rectangle(vec2(9.9, 0.0), vec2(10.1, 9.0)), rectangle(vec2(9.9, 11.0), vec2(10.1, 20.0))]);
    let trips = (2..18).map(|y| (vec2(7.0, y as f32), vec2(14.0, y as f32)));
    let gap = cross(&mesh, trips.flat_map(|(from, to)| [(from, to), (20.0 - from, 20.0 - to)]));
    assert!(gap > 0.3, "{gap}");
}

#[test]
fn bodies_pass_each_other_on_a_ramp() {
    let (foot, top) = (vec3(11.0, 0.0, 6.5), vec3(3.0, 3.0, 6.5));
    assert!(cross(&house(), [(foot, top), (top, foot)]) > 0.55);
}

#[test]
fn bodies_on_different_floors_ignore_each_other() {
    let walker = Body { speed: 3.0, waypoint: Some(vec3(3.5, 0.0, 2.0)), ..Body::new(vec3(0.5, 0.0, 2.0)) };
    let (mut bodies, mesh) = ([walker, Body::new(vec3(2.0, 3.0, 2.0))], house());
    for _ in 0..30 {
        Avoidance::default().advance(&mut bodies, &mesh, DT);
        assert_eq!((bodies[0].position.z, bodies[1].position), (2.0, vec3(2.0, 3.0, 2.0)));
    }
}

#[test]
fn bodies_in_one_place_part_the_same_way_every_time() {
    let part = || {
        let (mut bodies, mesh) = ([Body::new(Vec2::splat(10.0)); 2], hall(&[]));
        (0..40).for_each(|_| Avoidance::default().advance(&mut bodies, &mesh, DT));
        bodies
    };
    let bodies = part();
    assert!(bodies[0].position.distance(bodies[1].position) > 0.55);
    assert_eq!(bodies, part());
}

#[test]
fn a_long_step_does_not_cross_a_thin_wall() {
    let mesh = hall(&[rectangle(vec2(10.0, 0.0), vec2(10.01, 20.0))]);
    for seconds in [1, 1000] {
        let mut body = Body { speed: 8.0, waypoint: Some(vec2(900.0, 5.0)), ..Body::new(vec2(8.0, 5.0)) };
        Avoidance::default().advance([&mut body], &mesh, Duration::from_secs(seconds));
        assert!(body.position.abs_diff_eq(vec2(9.7, 5.0), 0.05), "{body:?}");
    }
}

#[test]
fn a_body_with_bad_numbers_spoils_no_other() {
    let (good, mesh) = (Body { waypoint: Some(vec2(15.0, 5.0)), ..Body::new(vec2(5.0, 5.0)) }, hall(&[]));
    let near = Body::new(vec2(6.0, 5.0));
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let mut bodies = [
            good,
            Body { position: Vec2::splat(bad), ..near },
            Body { velocity: Vec2::splat(bad), ..near },
            Body { waypoint: Some(Vec2::splat(bad)), ..near },
            Body { speed: bad, ..near },
            Body { radius: bad, ..near },
        ];
        for dt in [Duration::ZERO, DT].repeat(400) {
            Avoidance::default().advance(&mut bodies, &mesh, dt);
        }
        assert!(bodies[0].position.abs_diff_eq(vec2(15.0, 5.0), 0.1), "{bad}: {:?}", bodies[0]);
    }
}
