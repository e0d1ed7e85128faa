//! The trader, in the other crates.

pub mod with_bhv {
    use crate::bhv_nodes::{decorate, forever, reactive, selector, sequence, wait, wait_for, work};
    use crate::harness::{Contender, each, each::Actor};
    use crate::trader::game::{Chore, Order, Rules, Weather, greet, restock, sell};
    use bhv::{Bhv, BhvExt, Status, action, async_action, cond};

    /// A context cannot borrow, so it gets a copy of the world before each tick.
    #[derive(Default)]
    struct View {
        lot: u8,
        price: u8,
        weather: Weather,
        distance: u8,
    }

    type Cx = Actor<Rules, View>;

    fn take_order(a: &mut Cx) -> Status {
        let Some(Order(distance)) = a.bb.orders.pop() else { return Status::Failure };
        a.extra.distance = distance;
        Status::Success
    }

    /// A time limit that succeeds when it ends.
    fn at_most(frames: u8, child: impl Bhv<Context = Cx>) -> impl Bhv<Context = Cx> {
        decorate(child, move |child, age: &mut u8, a| {
            if child.update(a) == Status::Running {
                if *age < frames {
                    *age += 1;
                    return Status::Running;
                }
                child.reset(Status::Failure);
            }
            *age = 0;
            Status::Success
        })
    }

    fn tree() -> impl Bhv<Context = Cx> {
        let step = |a: &mut Cx| a.body.steps += 1;
        let sale = || action(|a: &mut Cx| sell(&mut a.bb.stock, &mut a.body));
        let best = |chore| cond(move |a: &Cx| Chore::best(&a.bb, a.extra.price) == chore);
        let haggle =
            sequence![action(|a: &mut Cx| a.bb.doubt = greet(&mut a.body)), wait_for(|a: &Cx| a.bb.doubt), sale()];
        forever(reactive![
            sequence![async_action(take_order), work(|a: &Cx| a.extra.distance, step), sale()],
            sequence![action(|a: &mut Cx| a.body.shelters += 1), async_action(|_| Status::Running)]
                .run_if(|a| a.extra.weather.wets(&a.body)),
            sequence![cond(|a: &Cx| a.extra.lot == a.bb.stall), action(|a: &mut Cx| a.body.bids += 1), wait(15)],
            selector![
                sequence![best(Chore::Eat), wait(40), action(|a: &mut Cx| a.bb.hunger = 0)],
                sequence![
                    best(Chore::Fetch),
                    work(|_| 20, step),
                    action(|a: &mut Cx| restock(&mut a.bb.stock, &mut a.bb.hunger)),
                ],
                at_most(30, haggle),
            ],
        ])
    }

    pub fn contender() -> Contender {
        each::peer::<Rules, View, _>("bhv", tree, |root, a, world| {
            (a.extra.lot, a.extra.price, a.extra.weather) = (world.market.lot, world.market.price, world.weather);
            root.update(a);
        })
    }
}

pub mod with_bonsai {
    use crate::bonsai_nodes::{self, Reply, SUCCESS, check, count, select, steps};
    use crate::harness::{Contender, each::Actor};
    use crate::trader::game::{Chore, Order, Rules, World, greet, restock, sell};
    use bonsai_bt::{BT, Behavior::Timeout, Wait, WaitForever};

    #[derive(Clone, Copy)]
    enum Act {
        Enter(Branch),
        Deliver,
        Shelter,
        Bid,
        IsBest(Chore),
        Sated,
        Fetch,
        Restock,
        Greet,
        Haggle,
        Sell,
    }

    #[derive(Clone, Copy, PartialEq)]
    enum Branch {
        Order,
        Rain,
        Auction,
    }

    #[derive(Default)]
    struct Notes {
        started: bool,
        /// `None` during a chore.
        branch: Option<Branch>,
        left: u8,
    }

    fn tree() -> BT<Act, ()> {
        use Act::*;
        select(vec![
            steps![Enter(Branch::Order), Deliver, Sell],
            steps![Enter(Branch::Rain), Shelter, WaitForever],
            steps![Enter(Branch::Auction), Bid, Wait(15.0)],
            steps![IsBest(Chore::Eat), Wait(40.0), Sated],
            steps![IsBest(Chore::Fetch), Fetch, Restock],
            Timeout(30.0, Box::new(steps![Greet, Haggle, Sell])),
        ])
    }

    fn interrupt(Actor { bb, body, extra }: &mut Actor<Rules, Notes>, world: &World) -> bool {
        match extra.branch {
            Some(Branch::Order) => false,
            _ if !bb.orders.is_empty() => true,
            Some(Branch::Rain) => !world.weather.wets(body),
            Some(Branch::Auction) => world.weather.wets(body),
            None => !extra.started || world.weather.wets(body) || world.market.lot == bb.stall,
        }
    }

    fn act(act: &Act, entered: bool, Actor { bb, body, extra }: &mut Actor<Rules, Notes>, world: &World) -> Reply {
        match *act {
            Act::Enter(branch) => {
                let holds = match branch {
                    Branch::Order => bb.orders.pop().map(|Order(distance)| extra.left = distance).is_some(),
                    Branch::Rain => world.weather.wets(body),
                    Branch::Auction => world.market.lot == bb.stall,
                };
                (extra.started, extra.branch) = (true, holds.then_some(branch));
                return check(holds);
            }
            Act::Deliver | Act::Fetch => {
                body.steps += 1;
                return count(20, entered && matches!(act, Act::Fetch), &mut extra.left);
            }
            Act::IsBest(chore) => return check(Chore::best(bb, world.market.price) == chore),
            Act::Haggle => return count(bb.doubt + 1, entered, &mut extra.left),
            Act::Shelter => body.shelters += 1,
            Act::Bid => body.bids += 1,
            Act::Sated => bb.hunger = 0,
            Act::Restock => restock(&mut bb.stock, &mut bb.hunger),
            Act::Greet => bb.doubt = greet(body),
            Act::Sell => sell(&mut bb.stock, body),
        }
        SUCCESS
    }

    pub fn contender() -> Contender {
        bonsai_nodes::contender(tree, interrupt, act)
    }
}
