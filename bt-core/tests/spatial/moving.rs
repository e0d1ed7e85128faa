use std::cell::Cell;

use bt_core::prelude::*;
use bt_core::spatial::{
    Body, Follow, MoveTo, Navigation, OpenSpace, Vector, at_location, path_exists, pick_reachable_point,
};

use super::V;
use crate::{DT, at, body, run};

/// Every path goes by those of `corners` that are east of its start. None leads west of x = -5, or on past x = 50.
#[derive(Default)]
struct Road {
    corners: Vec<V>,
    searches: Cell<u32>,
}

impl Navigation<V> for Road {
    fn path(&self, from: V, to: V) -> Option<impl Iterator<Item = V>> {
        self.searches.set(self.searches.get() + 1);
        let corners = self.corners.iter().copied().filter(move |corner| corner.x > from.x + 0.1);
        (to.x >= -5.0).then(|| corners.chain([to.with_x(to.x.min(50.0))]))
    }
}

tree! {
    struct Go(body: &mut Body<V>, road: &Road, goal: V, radius: f32) {
        MoveTo::<V>::new(goal, radius)(body, road)
    }
}

tree! {
    struct Chase(body: &mut Body<V>, road: &Road, goal: Option<V>) {
        Follow::<V>::new(1.0)(body, road, goal)
    }
}

fn go(body: &mut Body<V>, road: &Road, goal: V, radius: f32) -> (Status, u32) {
    let mut tree = Go::new();
    let result = run(body, |body| tree.tick(DT, body, road, goal, radius));
    assert_eq!(body.waypoint, None, "a move that has ended stops the pawn");
    result
}

#[test]
fn a_move_ends_at_its_acceptance_radius_after_one_search() {
    for (radius, ticks) in [(1.05, 40), (0.0, 50), (-1.0, 50), (f32::NAN, 50), (6.0, 0)] {
        let road = Road::default();
        assert_eq!(go(&mut body(), &road, at(3.0, 4.0), radius), (Status::Success, ticks));
        assert_eq!(road.searches.get(), 1);
    }
}

#[test]
fn a_move_without_a_path_fails_at_once() {
    for goal in [at(-6.0, 0.0), at(1.0, f32::NAN), V::INFINITY] {
        assert_eq!(go(&mut body(), &Road::default(), goal, 100.0), (Status::Failure, 0));
    }
}

#[test]
fn a_path_that_ends_short_fails_unless_the_radius_covers_the_rest() {
    for (radius, result) in [(0.5, Status::Failure), (1.01, Status::Success)] {
        let mut body = body();
        assert_eq!(go(&mut body, &Road::default(), at(51.0, 0.0), radius).0, result);
        assert!(at_location(&body, at::<V>(50.0, 0.0), 0.08));
    }
}

#[test]
fn a_goal_that_is_near_through_a_wall_is_not_reached() {
    let road = Road { corners: vec![at(3.0, 0.0), at(3.0, 1.0)], ..Road::default() };
    assert_eq!(go(&mut body(), &road, at(0.0, 1.0), 2.05), (Status::Success, 50));
}

#[test]
fn a_long_path_is_walked_corner_by_corner() {
    let road = Road { corners: (1..=20).map(|i| at(i as f32, (i % 2) as f32)).collect(), ..Road::default() };
    let (mut tree, mut unvisited) = (Go::new(), road.corners.clone());
    let (result, _) = run(&mut body(), |body| {
        unvisited.retain(|&corner| !at_location(body, corner, 0.08));
        tree.tick(DT, body, &road, at(21.0, 0.0), 0.1)
    });
    assert_eq!((result, unvisited.len(), road.searches.get()), (Status::Success, 0, 3));
}

#[test]
fn a_pawn_that_is_pushed_round_a_corner_does_not_go_back_to_it() {
    let road = Road { corners: vec![at(3.0, 0.0)], ..Road::default() };
    let (mut task, mut body) = (MoveTo::new(at(3.0, 9.0), 0.1), body());
    task.tick(&mut body, &road);
    body.position = at(4.0, -0.5);
    task.tick(&mut body, &road);
    assert_eq!(body.waypoint, Some(at(3.0, 9.0)));
}

#[test]
fn a_blocked_pawn_asks_for_a_new_path_now_and_then() {
    let (mut task, mut body, road) = (MoveTo::new(at(9.0, 0.0), 0.1), body(), Road::default());
    assert!((0..100).all(|_| task.tick(&mut body, &road) == Status::Running));
    assert_eq!(road.searches.get(), 4);
}

#[test]
fn a_path_without_corners_or_without_an_end_does_not_hang() {
    struct Repeat(usize);
    impl Navigation<V> for Repeat {
        fn path(&self, from: V, _: V) -> Option<impl Iterator<Item = V>> {
            Some(std::iter::repeat_n(from, self.0))
        }
    }
    let tick = |corners, goal| MoveTo::new(goal, 1.0).tick(&mut body(), &Repeat(corners));
    assert_eq!(tick(0, at(0.0, 0.0)), Status::Success);
    assert_eq!(tick(0, at(5.0, 0.0)), Status::Failure);
    assert_eq!(tick(usize::MAX, at(5.0, 0.0)), Status::Running);
}

#[test]
fn an_abort_stops_the_pawn() {
    let (mut body, road, goal) = (body(), Road::default(), at(9.0, 0.0));
    let (mut go, mut chase) = (Go::new(), Chase::new());
    go.tick(DT, &mut body, &road, goal, 1.0);
    assert_eq!(body.waypoint, Some(goal));
    go.stop_now(&mut body, &road, goal, 1.0);
    assert_eq!(body.waypoint, None);
    chase.tick(DT, &mut body, &road, Some(goal));
    assert_eq!(body.waypoint, Some(goal));
    chase.stop_now(&mut body, &road, Some(goal));
    assert_eq!(body.waypoint, None);
}

#[test]
fn following_catches_a_moving_goal_with_few_searches() {
    let (mut tree, mut body, road, mut y) = (Chase::new(), body(), Road::default(), 0.0);
    let (result, ticks) = run(&mut body, |body| {
        y += 0.05;
        tree.tick(DT, body, &road, Some(at(20.0, y)))
    });
    assert_eq!(result, Status::Success);
    assert!(at_location(&body, at::<V>(20.0, y), 1.0) && body.waypoint.is_none());
    assert!((2..ticks / 8).contains(&road.searches.get()));
}

#[test]
fn following_fails_when_the_goal_is_gone_or_out_of_reach() {
    for lost in [None, Some(at(-6.0, 0.0))] {
        let (mut tree, mut body, road) = (Chase::new(), body(), Road::default());
        assert_eq!(tree.tick(DT, &mut body, &road, Some(at(9.0, 0.0))), Status::Running);
        assert_eq!((tree.tick(DT, &mut body, &road, lost), body.waypoint), (Status::Failure, None));
    }
}

#[test]
fn path_exists_guards_a_branch() {
    tree! {
        struct Tree(body: &Body<V>, road: &Road, goal: Option<V>) {
            #[when(path_exists(body, road, goal))]
            idle
        }
    }
    let enters = |goal| Tree::new().tick(DT, &body(), &Road::default(), goal) == Status::Running;
    assert!(enters(Some(at(6.0, 0.0))) && !enters(Some(at(-6.0, 0.0))) && !enters(None));
    assert!(!path_exists(&body::<V>(), &OpenSpace, V::NAN));
}

#[test]
fn picked_points_are_reachable_and_evenly_spread() {
    #[derive(Blackboard, Default)]
    struct Memory {
        spot: Option<V>,
    }
    tree! {
        struct Pick(bb: &mut Board<Memory>, road: &Road, origin: V) {
            pick_reachable_point(&mut bb.spot, road, origin, 4.0, cx.rng)
        }
    }
    let (mut tree, mut bb, road) = (Pick::seeded(1), Board::new(Memory::default()), Road::default());
    let origin = at(-5.0, 0.0);
    let mut pick = |origin| (tree.tick(DT, &mut bb, &road, origin), bb.spot);
    let offsets: Vec<_> = (0..1000).map(|_| pick(origin).1.unwrap() - origin).collect();
    assert!(offsets.iter().all(|offset| offset.x >= 0.0 && offset.length() <= 4.0 && offset.height() == 0.0));
    assert!((210..290).contains(&offsets.iter().filter(|offset| offset.length() < 2.0).count()));
    assert!((450..550).contains(&offsets.iter().filter(|offset| offset.ground().y > 0.0).count()));
    assert_eq!(pick(at(-10.0, 0.0)), (Status::Failure, None));
}

#[cfg(feature = "serde")]
#[test]
fn a_move_that_is_saved_on_every_tick_goes_the_same_way() {
    let road = Road { corners: (1..=10).map(|i| at(i as f32, (i % 2) as f32)).collect(), ..Road::default() };
    let (mut task, goal) = (MoveTo::new(at(11.0, 0.0), 0.1), at(11.0, 0.0));
    let (mut saved, mut unsaved) = (body(), body());
    let result = run(&mut saved, |body| {
        (task, *body) = serde_json::from_str(&serde_json::to_string(&(&task, &*body)).unwrap()).unwrap();
        task.tick(body, &road)
    });
    assert_eq!((result, saved.position), (go(&mut unsaved, &road, goal, 0.1), unsaved.position));
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_save_leads_to_a_new_path() {
    let (mut task, mut body) = (MoveTo::<V>::new(at(9.0, 0.0), 0.1), body());
    let mut save = serde_json::to_value(&task).unwrap();
    save["route"]["len"] = 200.into();
    task = serde_json::from_value(save).unwrap();
    assert_eq!(run(&mut body, |body| task.tick(body, &OpenSpace)).0, Status::Success);
}
