//! The guard's tree with an integer clock, in milliseconds. Like `game.rs`, it needs only `core` and `bt_core`.

use super::game::{Body, Memory, Walk, sense};
use bt_core::prelude::*;

tree! {
    /// Patrols, fights, searches and flees.
    #[clock(u32)]
    pub struct Guard32(bb: &mut Board<Memory>, body: &mut Body) {
        #[service(sense(&mut bb.health, &mut bb.target, &mut bb.last_seen, body), every = 200)]
        #[forever]
        selector {
            #[when(bb.health < 20, abort = both)]
            sequence { Walk::new(40)(body), wait(1000), bb.health = 100 },
            #[when(bb.target, abort = both)]
            selector {
                #[when(bb.ammo == 0)]
                sequence { wait(600), bb.ammo = 6 },
                sequence { Walk::new(10)(body), { bb.ammo -= 1; body.shots += 1 }, wait(300) },
            },
            #[when(bb.last_seen, abort = both)]
            sequence { Walk::new(30)(body), wait(1000), bb.last_seen = false },
            sequence { Walk::new(50)(body), wait(2000) },
        }
    }
}
