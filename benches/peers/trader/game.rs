//! The trader's keys and body, and the market and weather that all traders share.

use crate::harness::{Game, Rng};
use bt_core::prelude::*;

/// A customer wants a delivery that takes this many steps.
#[derive(Clone, Copy)]
pub struct Order(pub u8);

#[derive(Blackboard, Default)]
pub struct Memory {
    pub orders: Inbox<Order, 2>,
    pub stall: u8,
    pub stock: u8,
    pub hunger: u8,
    /// How many frames the present customer needs to make up their mind.
    pub doubt: u8,
}

pub struct Body {
    rng: Rng,
    place: u8,
    pub steps: u32,
    pub sales: u32,
    pub bids: u32,
    pub shelters: u32,
}

#[derive(Blackboard, Default)]
pub struct Market {
    /// The stall whose goods are under the hammer.
    pub lot: u8,
    pub price: u8,
}

/// A shower that circles the town. It is not on a board, so a tree has to poll it.
#[derive(Clone, Copy, Default)]
pub struct Weather(u8);

impl Weather {
    #[inline]
    pub fn wets(self, body: &Body) -> bool {
        self.0.wrapping_sub(body.place) < 16
    }
}

pub struct World {
    pub market: Board<Market>,
    pub weather: Weather,
}

impl Default for World {
    fn default() -> Self {
        // No trader has this stall, so the head start, in which the world stands still, holds no auction.
        Self { market: Board::new(Market { lot: u8::MAX, price: 20 }), weather: Weather::default() }
    }
}

/// The trader's choices when nothing is urgent.
#[derive(Clone, Copy, PartialEq)]
pub enum Chore {
    Eat,
    Fetch,
    Haggle,
}

impl Chore {
    /// The one with the highest score. The earlier wins a tie.
    #[inline]
    pub fn best(bb: &Memory, price: u8) -> Self {
        let (eat, fetch) = (bb.hunger, 30u8.saturating_sub(bb.stock));
        if eat >= fetch.max(price) {
            Self::Eat
        } else if fetch >= price {
            Self::Fetch
        } else {
            Self::Haggle
        }
    }
}

#[inline]
pub fn restock(stock: &mut u8, hunger: &mut u8) {
    *stock += 10;
    *hunger += 7;
}

#[inline]
pub fn greet(body: &mut Body) -> u8 {
    10 + body.rng.below(32) as u8
}

#[inline]
pub fn sell(stock: &mut u8, body: &mut Body) {
    *stock = stock.saturating_sub(4);
    body.sales += 1;
}

pub struct Rules;

impl Game for Rules {
    type Memory = Memory;
    type Body = Body;
    type World = World;
    const HEAD_START: u32 = 200;
    const BEAT: u32 = 4;
    const TOUCH_EVERY: Option<u32> = Some(200);

    fn spawn(mut rng: Rng) -> (Memory, Body) {
        let mut below = |bound| rng.below(bound) as u8;
        let memory = Memory { stall: below(64), stock: below(20), hunger: below(20), ..Memory::default() };
        let place = below(256);
        (memory, Body { rng, place, steps: 0, sales: 0, bids: 0, shelters: 0 })
    }

    fn counters(body: &Body) -> impl IntoIterator<Item = u32> {
        [body.steps, body.sales, body.bids, body.shelters]
    }

    fn advance(World { market, weather }: &mut World) {
        weather.0 = weather.0.wrapping_add(1);
        if weather.0 % 4 == 0 {
            let lot = market.lot.wrapping_add(1) % 64;
            market.set(Market::LOT, lot);
            market.set(Market::PRICE, 18 + lot % 5);
        }
    }

    /// A customer who finds the inbox full goes elsewhere.
    fn touch(bb: &mut Memory, body: &mut Body) {
        let _ = bb.orders.push(Order(5 + body.rng.below(20) as u8));
    }

    fn touch_board(bb: &mut Board<Memory>, body: &mut Body) {
        let _ = bb.get_mut(Memory::ORDERS).push(Order(5 + body.rng.below(20) as u8));
    }
}
