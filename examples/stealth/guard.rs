//! The guard's mind.

use bt_core::prelude::*;
use bt_core::spatial::{Body, Focus, Follow, MoveTo, Senses, TurnTo, Vec2};

use crate::level::{Intruder, Level, POSTS};

pub const SENSES: Senses = Senses {
    sight_range: 10.0,
    field_of_view: 110f32.to_radians(),
    memory: Duration::from_secs(20),
    ..Senses::DEFAULT
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Idle,
    Combat,
    Searching,
}

#[derive(Blackboard, Debug, Default)]
pub struct Memory {
    pub state: State,
    pub target: Option<Intruder>,
    pub last_known: Option<Vec2>,
    pub certainty: f32,
    pub next_post: usize,
    pub catches: u32,
}

tree! {
    /// Gives chase, searches the last known position, or patrols.
    pub struct Guard(bb: &mut Board<Memory>, body: &mut Body, level: &Level) {
        #[service(
            SENSES.perceive(&mut bb.target, &mut bb.last_known, &mut bb.certainty, body, level, cx.dt),
            every = 100ms,
        )]
        #[forever]
        selector {
            #[when(bb.target.is_some(), abort = both)]
            #[service(Focus(body, bb.last_known), every = 0ms)]
            sequence {
                switch(&mut bb.state, State::Combat, body),
                Follow::new(0.8)(body, &level.mesh, bb.last_known),
                bb.catches += 1,
                wait(1s),
            },

            #[when(let Some(spot) = bb.last_known, abort = both, notify = value)]
            sequence {
                switch(&mut bb.state, State::Searching, body),
                MoveTo::new(spot, 0.4)(body, &level.mesh),
                LookAround(body),
                bb.last_known = None,
            },

            sequence {
                switch(&mut bb.state, State::Idle, body),
                MoveTo::new(POSTS[bb.next_post], 0.2)(body, &level.mesh),
                wait(1s),
                bb.next_post = (bb.next_post + 1) % POSTS.len(),
            },
        }
    }
}

tree! {
    /// Looks to one side, then the other.
    struct LookAround(body: &mut Body) {
        sequence {
            TurnTo::new(body.position + body.facing.perp())(body),
            wait(1s),
            TurnTo::new(body.position - body.facing)(body),
            wait(1s),
        }
    }
}

/// Shows the guard's state, and sets the pace that goes with it.
fn switch(key: &mut State, state: State, body: &mut Body) {
    *key = state;
    body.speed = match state {
        State::Idle => 1.6,
        State::Searching => 2.2,
        State::Combat => 3.0,
    };
}
