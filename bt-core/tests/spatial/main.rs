//! Every stock node, in a tree. Each file is compiled twice, with `V` as `Vec2` and as `Vec3`.
#![allow(clippy::duplicate_mod)]

mod height;

#[path = "."]
mod in_2d {
    type V = bt_core::spatial::Vec2;

    mod measuring;
    mod moving;
    mod sensing;
    mod turning;
}

#[path = "."]
mod in_3d {
    type V = bt_core::spatial::Vec3;

    mod measuring;
    mod moving;
    mod sensing;
    mod turning;
}

use std::time::Duration;

use bt_core::Status;
use bt_core::spatial::{Body, Vector, vec2};

const DT: Duration = Duration::from_millis(100);

/// A point on the ground, which in 3D is not at height 0.
fn at<V: Vector>(x: f32, y: f32) -> V {
    V::from_ground(vec2(x, y), 7.0)
}

/// A body at the origin that faces along X, and walks 0.1 and turns 10° in a tick.
fn body<V: Vector>() -> Body<V> {
    Body { speed: 1.0, turn_rate: 100f32.to_radians(), ..Body::new(at(0.0, 0.0)) }
}

/// Ticks and moves until there is a result, and gives it with the number of moves.
#[track_caller]
fn run<V: Vector>(body: &mut Body<V>, mut tick: impl FnMut(&mut Body<V>) -> Status) -> (Status, u32) {
    for moves in 0..1000 {
        match tick(body) {
            Status::Running => body.advance(DT),
            result => return (result, moves),
        }
    }
    panic!("it never finished");
}
