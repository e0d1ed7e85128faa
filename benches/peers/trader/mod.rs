//! `trader`: what the other workloads lack. It has messages, a polled condition, a shared board that changes often, a
//! scored choice and a time limit.

mod game;
mod hand;
mod peers;

use crate::harness::{Workload, each, frames, trees};
use crate::walk::Walk;
use bt_core::prelude::*;
use game::{Body, Market, Memory, Order, Rules, Weather, greet, restock, sell};
use hand::{Hand, Tuned};

tree! {
    struct Trader(bb: &mut Board<Memory>, body: &mut Body, market: &Board<Market>, weather: &Weather) {
        #[forever]
        selector {
            #[on(Order(distance) = bb.orders, abort = lower_priority)]
            sequence { Walk::new(distance)(&mut body.steps), sell(&mut bb.stock, body) },
            #[when(weather.wets(body), abort = both)]
            sequence { body.shelters += 1, idle },
            #[when(market.lot == bb.stall, abort = lower_priority)]
            sequence { body.bids += 1, wait(300ms) },
            utility {
                #[score(bb.hunger)]
                sequence { wait(800ms), bb.hunger = 0 },
                #[score(30u8.saturating_sub(bb.stock))]
                sequence { Walk::new(20)(&mut body.steps), restock(&mut bb.stock, &mut bb.hunger) },
                #[score(market.price)]
                #[force_success]
                #[time_limit(600ms)]
                sequence { bb.doubt = greet(body), wait(frames(bb.doubt)), sell(&mut bb.stock, body) },
            },
        }
    }
}

pub fn workload(name: &'static str) -> Workload {
    let others = vec![
        each::machine::<Rules, Hand>("hand", Hand::tick),
        each::machine::<Rules, Tuned>("tuned", Tuned::tick),
        peers::with_bhv::contender(),
        peers::with_bonsai::contender(),
    ];
    Workload::new::<Rules>(name, others, trees!(Rules, Trader, market, weather))
}
