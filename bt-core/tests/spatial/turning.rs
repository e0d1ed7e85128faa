use bt_core::prelude::*;
use bt_core::spatial::{Body, Focus, MoveTo, OpenSpace, TurnTo, in_cone};

use super::V;
use crate::{DT, at, body, run};

tree! {
    struct Face(body: &mut Body<V>, point: V) {
        TurnTo::<V>::new(point)(body)
    }
}

#[test]
fn a_turn_goes_the_short_way_at_the_pawns_rate() {
    for (x, y, ticks) in [(5.0, 0.0, 0), (0.0, 5.0, 9), (0.0, -5.0, 9), (-5.0, 0.0, 18), (0.0, 0.0, 0)] {
        let (mut tree, mut body) = (Face::new(), body());
        assert_eq!(run(&mut body, |body| tree.tick(DT, body, at(x, y))), (Status::Success, ticks));
        assert!(in_cone(&body, at::<V>(x, y), 0.01) && body.focus.is_none());
    }
}

#[test]
fn a_turn_ends_at_its_precision_even_if_that_is_zero() {
    for (degrees, ticks) in [(45f32, 5), (0.0, 9)] {
        let mut task = TurnTo::<V>::within(at(0.0, 5.0), degrees.to_radians());
        assert_eq!(run(&mut body(), |body| task.tick(body)), (Status::Success, ticks));
    }
}

#[test]
fn a_turn_to_no_number_fails() {
    assert_eq!(Face::new().tick(DT, &mut body(), V::NAN), Status::Failure);
}

#[test]
fn an_aborted_turn_clears_the_focus() {
    let (mut tree, mut body, point) = (Face::new(), body(), at(0.0, 5.0));
    tree.tick(DT, &mut body, point);
    assert_eq!(body.focus, Some(point));
    tree.stop_now(&mut body, point);
    assert_eq!(body.focus, None);
}

#[test]
fn focus_tracks_a_target_during_a_walk_and_ends_with_the_branch() {
    tree! {
        struct Strafe(body: &mut Body<V>, target: Option<V>) {
            #[service(Focus(body, target), every = 0ms, on_entry)]
            MoveTo::<V>::new(at(6.0, 0.0), 0.1)(body, &OpenSpace)
        }
    }
    let (mut tree, mut body) = (Strafe::new(), body());
    for (target, looked_at) in [(Some(at(0.0, 50.0)), at::<V>(0.0, 50.0)), (None, at(6.0, 0.0))] {
        for _ in 0..15 {
            tree.tick(DT, &mut body, target);
            body.advance(DT);
        }
        assert!(in_cone(&body, looked_at, 0.01));
    }
    assert_eq!(run(&mut body, |body| tree.tick(DT, body, Some(at(0.0, -9.0)))).0, Status::Success);
    assert!(in_cone(&body, at::<V>(0.0, -9.0), 0.1) && body.focus.is_none());
}
