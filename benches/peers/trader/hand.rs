//! The trader as a state machine, plain and tuned.

use super::game::{Body, Chore, Memory, Order, World, greet, restock, sell};

#[derive(Clone, Copy, Default)]
enum State {
    Deliver,
    Shelter,
    Bid,
    Eat,
    Fetch,
    Haggle,
    #[default]
    GiveUp,
}

#[derive(Default)]
pub struct Hand {
    state: State,
    left: u8,
}

impl Hand {
    #[inline(always)]
    pub fn tick(&mut self, bb: &mut Memory, body: &mut Body, world: &World) {
        let interrupted = match self.state {
            State::Deliver => false,
            _ if !bb.orders.is_empty() => true,
            State::Shelter if world.weather.wets(body) => return,
            State::Shelter => true,
            State::Bid => world.weather.wets(body),
            _ => world.weather.wets(body) || world.market.lot == bb.stall,
        };
        if !interrupted {
            body.steps += u32::from(self.is_walking());
            if self.left > 1 {
                self.left -= 1;
                return;
            }
            match self.state {
                State::Deliver | State::Haggle => sell(&mut bb.stock, body),
                State::Eat => bb.hunger = 0,
                State::Fetch => restock(&mut bb.stock, &mut bb.hunger),
                State::Shelter | State::Bid | State::GiveUp => {}
            }
        }
        self.choose(bb, body, world);
    }

    fn is_walking(&self) -> bool {
        matches!(self.state, State::Deliver | State::Fetch)
    }

    fn choose(&mut self, bb: &mut Memory, body: &mut Body, world: &World) {
        (self.state, self.left) = if let Some(Order(distance)) = bb.orders.pop() {
            (State::Deliver, distance - 1)
        } else if world.weather.wets(body) {
            body.shelters += 1;
            (State::Shelter, u8::MAX)
        } else if world.market.lot == bb.stall {
            body.bids += 1;
            (State::Bid, 15)
        } else {
            match Chore::best(bb, world.market.price) {
                Chore::Eat => (State::Eat, 40),
                Chore::Fetch => (State::Fetch, 19),
                Chore::Haggle => match greet(body) {
                    doubt @ ..=30 => (State::Haggle, doubt),
                    _ => (State::GiveUp, 30),
                },
            }
        };
        body.steps += u32::from(self.is_walking());
    }
}

const ORDER: u8 = 1;
const RAIN: u8 = 2;
const AUCTION: u8 = 4;

/// The conditions come from outside, so they are read on every tick, but as bits, with one branch for them all.
#[derive(Default)]
pub struct Tuned {
    hand: Hand,
    /// The conditions that matter in this state, and the values that let it go on.
    watched: u8,
    expected: u8,
    stride: u8,
}

impl Tuned {
    #[inline(always)]
    pub fn tick(&mut self, bb: &mut Memory, body: &mut Body, world: &World) {
        let conditions = (u8::from(!bb.orders.is_empty()) * ORDER)
            | (u8::from(world.weather.wets(body)) * RAIN)
            | (u8::from(world.market.lot == bb.stall) * AUCTION);
        if ((conditions & self.watched) ^ self.expected) | u8::from(self.hand.left <= 1) == 0 {
            self.hand.left -= 1;
            body.steps += u32::from(self.stride);
            return;
        }
        self.hand.tick(bb, body, world);
        self.stride = u8::from(self.hand.is_walking());
        (self.watched, self.expected) = match self.hand.state {
            State::Deliver => (0, 0),
            State::Shelter => (ORDER | RAIN, RAIN),
            State::Bid => (ORDER | RAIN, 0),
            _ => (ORDER | RAIN | AUCTION, 0),
        };
    }
}
