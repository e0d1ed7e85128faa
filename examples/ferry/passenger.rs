//! A passenger's mind.

use bt_core::prelude::*;
use bt_core::spatial::{Body, MoveTo, Vec2, at_location, pick_reachable_point};

use crate::deck::{Deck, STATION_RADIUS, STATIONS, nearest};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    Cabin,
    Toilet,
    #[default]
    Idling,
    Wandering,
    Evacuating,
    Mustered,
}

/// One passenger's keys.
#[derive(Blackboard, Default)]
pub struct Memory {
    pub activity: Activity,
    pub cabin: Option<Vec2>,
    pub remembers_cabin: bool,
    pub station: Vec2,
    pub spot: Option<Vec2>,
}

/// The keys that every passenger watches.
#[derive(Blackboard, Default)]
pub struct Ship {
    pub alarm: bool,
}

tree! {
    pub struct Passenger(bb: &mut Board<Memory>, body: &mut Body, ship: &Board<Ship>, deck: &Deck) {
        #[forever]
        selector {
            #[when(ship.alarm, abort = both)]
            Evacuate(bb, body, deck),

            PassTime(bb, body, deck),
        }
    }
}

tree! {
    /// Draws one pastime. A passenger who cannot go to a cabin draws again among the rest.
    struct PassTime(bb: &mut Board<Memory>, body: &mut Body, deck: &Deck) {
        random {
            #[weight(6)]
            #[when(bb.remembers_cabin)]
            #[when(let Some(cabin) = bb.cabin)]
            sequence {
                bb.activity = Activity::Cabin,
                WalkNear(bb, body, deck, cabin, 2.5),
                wait(40s, deviation = 20s),
            },

            #[weight(1)]
            sequence {
                bb.activity = Activity::Toilet,
                WalkNear(bb, body, deck, nearest(&deck.toilets, body.position), 4.0),
                wait(8s, deviation = 4s),
            },

            #[weight(12)]
            sequence {
                bb.activity = Activity::Idling,
                wait(15s, deviation = 12s),
            },

            #[weight(7)]
            sequence {
                bb.activity = Activity::Wandering,
                WalkNear(bb, body, deck, body.position, 20.0),
            },
        }
    }
}

tree! {
    /// Goes to the nearest muster station, and goes back whenever the crush pushes the passenger out.
    struct Evacuate(bb: &mut Board<Memory>, body: &mut Body, deck: &Deck) {
        sequence {
            bb.activity = Activity::Evacuating,
            bb.station = nearest(&STATIONS, body.position),
            // People take a moment to react, which also spreads the path searches over many frames.
            wait(3s, deviation = 3s),
            #[forever]
            sequence {
                bb.activity = Activity::Evacuating,
                WalkNear(bb, body, deck, bb.station, STATION_RADIUS - 3.0),
                #[repeat_while(at_location(body, bb.station, STATION_RADIUS))]
                sequence {
                    bb.activity = Activity::Mustered,
                    wait(3s, deviation = 1s),
                },
            },
        }
    }
}

tree! {
    /// Walks to a random spot near `place`, so that people spread out.
    struct WalkNear(bb: &mut Board<Memory>, body: &mut Body, deck: &Deck, place: Vec2, radius: f32) {
        sequence {
            pick_reachable_point(&mut bb.spot, &deck.mesh, place, radius, cx.rng),
            #[when(let Some(spot) = bb.spot)]
            MoveTo::new(spot, 1.0)(body, &deck.mesh),
        }
    }
}
