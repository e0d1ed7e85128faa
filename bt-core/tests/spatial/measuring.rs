use bt_core::prelude::*;
use bt_core::spatial::{Body, at_location, in_cone, measure_distance};

use super::V;
use crate::{DT, at, body};

#[test]
fn a_cone_is_measured_from_edge_to_edge() {
    let body = Body { facing: V::X * 3.0, ..body() };
    let inside = |x, y, degrees: f32| in_cone(&body, at::<V>(x, y), degrees.to_radians());
    assert!(inside(10.0, 9.9, 90.0) && inside(10.0, -9.9, 90.0) && !inside(10.0, 10.1, 90.0));
    assert!(inside(-10.0, 10.1, 270.0) && !inside(-10.0, 9.9, 270.0) && inside(-1.0, 0.0, 360.0));
    assert!(inside(1e5, 0.8, 0.001) && !inside(1e5, 0.9, 0.001), "a narrow cone stays exact");
    assert!(inside(0.0, 0.0, 1.0) && !inside(f32::NAN, 0.0, 360.0) && !in_cone(&body, None, 7.0));
}

#[derive(Blackboard, Default)]
struct Memory {
    target: Option<V>,
    range: f32,
}

#[test]
fn a_measured_distance_wakes_an_observer() {
    tree! {
        struct Tree(bb: &mut Board<Memory>, body: &Body<V>) {
            #[service(measure_distance(&mut bb.range, body, bb.target), every = 100ms)]
            until(bb.range < 6.0)
        }
    }
    let (mut tree, mut bb) = (Tree::new(), Board::new(Memory::default()));
    let mut tick = |target| {
        bb.set(Memory::TARGET, target);
        (tree.tick(DT, &mut bb, &body()), bb.range)
    };
    assert_eq!(tick(None), (Status::Running, f32::MAX));
    assert_eq!(tick(Some(at(6.0, 8.0))), (Status::Running, 10.0));
    assert_eq!(tick(Some(at(3.0, 4.0))), (Status::Success, 5.0));
}

#[test]
fn the_conditions_abort_a_branch_when_the_pawn_moves_or_turns() {
    tree! {
        struct Tree(bb: &Board<Memory>, body: &Body<V>) {
            #[when(at_location(body, bb.target, 5.0), abort = self)]
            #[when(in_cone(body, bb.target, 2.0), abort = self)]
            idle
        }
    }
    let bb = Board::new(Memory { target: Some(at(4.0, 3.0)), range: 0.0 });
    for changed in [Body { position: at(-0.1, 0.0), ..body() }, Body { facing: V::NEG_X, ..body() }] {
        let mut tree = Tree::new();
        assert_eq!(tree.tick(DT, &bb, &body()), Status::Running);
        assert_eq!(tree.tick(DT, &bb, &changed), Status::Failure);
    }
}
