//! `soldier`: a believable character, with subtrees, services, cooldowns and a parallel.

mod game;
mod hand;
mod with_bhv;
mod with_bonsai;

use crate::harness::{Workload, each, trees};
use crate::walk::Walk;
use bt_core::prelude::*;
use game::{Body, Memory, Rules, fire, perceive, tire, track};
use hand::Hand;

tree! {
    struct Soldier(bb: &mut Board<Memory>, body: &mut Body) {
        #[service(perceive(&mut bb.enemy, &mut bb.noise, &mut bb.danger, &mut bb.health, body), every = 200ms)]
        #[service(tire(&mut bb.fatigue), every = 1s)]
        #[forever]
        selector {
            #[when(bb.danger, abort = both)]
            sequence { body.shouts += 1, Walk::new(12)(&mut body.steps), wait(600ms), bb.danger = false },
            #[when(bb.health < 30, abort = both)]
            Recover(bb, body),
            #[when(bb.enemy, abort = both)]
            Fight(bb, body),
            #[when(bb.noise, abort = both)]
            sequence {
                #[force_success]
                #[cooldown(8s)]
                body.shouts += 1,
                Walk::new(30)(&mut body.steps),
                #[repeat(3)]
                sequence { Walk::new(6)(&mut body.steps), wait(400ms) },
                bb.noise = false,
            },
            Routine(bb, body),
        }
    }
}

tree! {
    struct Recover(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.medkits > 0)]
            sequence { Walk::new(20)(&mut body.steps), wait(1s), { bb.medkits -= 1; bb.health = 100 } },
            sequence { body.shouts += 1, Walk::new(60)(&mut body.steps), wait(2s), { bb.medkits = 2; bb.health = 100 } },
        }
    }
}

tree! {
    struct Fight(bb: &mut Board<Memory>, body: &mut Body) {
        #[service(track(&mut bb.range, body), every = 100ms)]
        selector {
            #[when(bb.range < 3, abort = both)]
            sequence { Walk::new(4)(&mut body.steps), body.blows += 1, wait(400ms) },
            #[when(bb.ammo == 0)]
            Reload(bb, body),
            #[when(bb.range > 12)]
            #[cooldown(6s)]
            sequence { body.shouts += 1, wait(500ms), body.grenades += 1, wait(300ms) },
            simple_parallel {
                sequence { Walk::new(25)(&mut body.steps), wait(500ms) },
                #[when(bb.ammo > 0)]
                sequence { wait(160ms), fire(&mut bb.ammo, body), wait(100ms) },
            },
        }
    }
}

tree! {
    struct Reload(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.magazines > 0)]
            sequence { Walk::new(8)(&mut body.steps), wait(800ms), { bb.magazines -= 1; bb.ammo = 8 } },
            sequence { body.shouts += 1, Walk::new(40)(&mut body.steps), wait(500ms), bb.magazines = 3 },
        }
    }
}

tree! {
    struct Routine(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.fatigue > 30)]
            sequence { Walk::new(35)(&mut body.steps), wait(4s), bb.fatigue = 0 },
            #[cooldown(10s)]
            sequence { body.shouts += 1, wait(1s) },
            sequence { Walk::new(50)(&mut body.steps), wait(2s), Walk::new(50)(&mut body.steps), wait(1s) },
        }
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, Hand>(
            "hand",
            #[inline(always)]
            |hand, bb, body, _| hand.tick(bb, body),
        ),
        with_bhv::contender(),
        with_bonsai::contender(),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Soldier))
}
