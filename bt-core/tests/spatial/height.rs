//! What differs in 3D.

use bt_core::Status;
use bt_core::spatial::{MoveTo, OpenSpace, TurnTo, Vec3, at_location, in_cone, vec3};

use crate::{body, run};

#[test]
fn cones_and_distances_count_height() {
    let body = body::<Vec3>();
    assert!(in_cone(&body, body.position + vec3(2.0, 1.9, 0.0), 90f32.to_radians()));
    assert!(!in_cone(&body, body.position + vec3(2.0, 2.1, 0.0), 90f32.to_radians()));
    assert!(!at_location(&body, body.position + Vec3::Y * 3.0, 2.0));
}

#[test]
fn a_move_in_open_space_can_climb() {
    let mut body = body::<Vec3>();
    let mut task = MoveTo::new(body.position + Vec3::Y * 3.0, 0.55);
    assert_eq!(run(&mut body, |body| task.tick(body, &OpenSpace)), (Status::Success, 25));
    assert_eq!(body.facing, Vec3::X);
}

#[test]
fn a_turn_ignores_height() {
    for offset in [vec3(1.0, 9.0, 0.0), Vec3::Y] {
        let mut body = body::<Vec3>();
        assert_eq!(TurnTo::new(body.position + offset).tick(&mut body), Status::Success);
    }
}
