//! The `spatial` nodes.

use crate::game::{through_json, through_postcard};
use bt_core::prelude::*;
use bt_core::spatial::{Body, MoveTo, OpenSpace, Vec2, vec2};

tree! {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Errand(body: &mut Body) {
        sequence { MoveTo::new(vec2(3.0, 4.0), 0.1)(body, &OpenSpace), MoveTo::new(vec2(-1.0, 0.3), 0.1)(body, &OpenSpace) }
    }
}

#[test]
fn a_walk_that_is_saved_at_every_tick_ends_in_the_same_place() {
    let walk = |copy: fn(&(Errand, Body)) -> (Errand, Body)| {
        let (mut game, dt) = ((Errand::new(), Body::new(Vec2::ZERO)), Duration::from_millis(50));
        let done = (0..1000).position(|_| {
            game = copy(&game);
            game.1.advance(dt);
            game.0.tick(dt, &mut game.1) == Status::Success
        });
        (done.unwrap(), game)
    };
    assert_eq!(walk(through_json), walk(Clone::clone));
    assert_eq!(walk(through_postcard), walk(Clone::clone));
}
