//! The fastest way that we found to use `bonsai-bt`.
//!
//! The crate's set of nodes is closed, and its reactive composites rebuild their children on every tick, so they cannot
//! hold a task that takes time. Racing each branch against a watcher works, but it is faster and smaller to run the
//! services and watch the conditions outside the tree, and to reset the tree when they change.
//!
//! Time is counted in frames, and no action passes on any leftover. So an action sees a `dt` of zero exactly when it
//! has just been entered.

use crate::harness::{Contender, Game, each, each::Actor};
use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

pub type Reply = (Status, f64);
pub const SUCCESS: Reply = (Status::Success, 0.0);
pub const FAILURE: Reply = (Status::Failure, 0.0);

/// The contender for a tree of actions `A`, which starts again when it finishes, or when `interrupt` says so. `act` is
/// also told whether the action has just been entered.
pub fn contender<G: Game, X: Default + 'static, A: Clone + 'static>(
    new: fn() -> BT<A, ()>,
    interrupt: impl Fn(&mut Actor<G, X>, &G::World) -> bool + Copy + 'static,
    act: impl Fn(&A, bool, &mut Actor<G, X>, &G::World) -> Reply + Copy + 'static,
) -> Contender {
    each::peer::<G, X, _>("bonsai", new, move |tree, actor, world| {
        let runs = |tree: &mut BT<A, ()>, actor: &mut Actor<G, X>, dt| {
            let event: Event = UpdateArgs { dt }.into();
            let mut act = |args: ActionArgs<Event, A>, _: &mut ()| act(args.action, args.dt == 0.0, actor, world);
            matches!(tree.tick(&event, &mut act), Some((Status::Running, _)))
        };
        let mut running = !interrupt(actor, world) && runs(tree, actor, 1.0);
        while !running {
            tree.reset_bt();
            running = runs(tree, actor, 0.0);
        }
    })
}

/// The contender for instant branches whose conditions exclude each other. Each is fused with its action, and they
/// race for ever, which is faster than a reactive selector because nothing is rebuilt.
pub fn instant<G: Game, X: Default + 'static, A: Clone + 'static>(
    new: fn() -> BT<A, ()>,
    act: impl Fn(&A, &mut Actor<G, X>) + Copy + 'static,
) -> Contender {
    let act = move |action: &A, _, actor: &mut Actor<G, X>, _: &G::World| {
        act(action, actor);
        RUNNING
    };
    contender(new, |_, _| false, act)
}

/// A tree for [`instant`].
pub fn race<A: Clone>(actions: impl IntoIterator<Item = A>) -> BT<A, ()> {
    BT::new(Behavior::Race(actions.into_iter().map(Behavior::Action).collect()), ())
}

pub fn select<A: Clone>(branches: Vec<Behavior<A>>) -> BT<A, ()> {
    BT::new(Behavior::Select(branches), ())
}

/// A sequence of actions and other nodes.
macro_rules! steps {
    ($($step:expr),+ $(,)?) => { bonsai_bt::Sequence(vec![$($crate::bonsai_nodes::Step::node($step)),+]) };
}

pub(crate) use steps;

pub trait Step<A> {
    fn node(self) -> Behavior<A>;
}

impl<A: Copy> Step<A> for A {
    fn node(self) -> Behavior<A> {
        Behavior::Action(self)
    }
}

impl<A> Step<A> for Behavior<A> {
    fn node(self) -> Self {
        self
    }
}

pub fn check(condition: bool) -> Reply {
    if condition { SUCCESS } else { FAILURE }
}

/// Checks that `branch` is the one wanted, and notes it as running.
pub fn enter<B: PartialEq + Copy>(branch: B, wanted: B, running: &mut Option<B>) -> Reply {
    *running = Some(branch);
    check(branch == wanted)
}

/// One of the `ticks` ticks of an action that counts them in `left`.
pub fn count(ticks: u8, entered: bool, left: &mut u8) -> Reply {
    *left = if entered { ticks } else { *left } - 1;
    if *left == 0 { SUCCESS } else { RUNNING }
}
