//! Nodes without children in their own lane.

pub(crate) mod act;
pub(crate) mod doze;
pub(crate) mod host;
pub(crate) mod subtree;
pub(crate) mod task;
pub(crate) mod until;
pub(crate) mod wait;

use crate::Outcome;
use crate::exec::{Context, Env, Flow, Site, start};
use crate::inspect::{Event, Listener};
use crate::state::LaneOf;

/// Implements `Plan` for a leaf of the tree `S`, with these constants.
macro_rules! leaf_plan {
    ([$($generics:tt)*] $leaf:ty $(, $name:ident: $ty:ty = $value:expr)*) => {
        impl<S: crate::exec::Shape, D, const ID: u16, $($generics)*> crate::exec::Plan<S, D> for $leaf {
            const START: crate::state::Pos = crate::exec::start(ID);
            $(const $name: $ty = $value;)*

            fn active<X: crate::exec::Site>(
                lane: &crate::state::LaneOf<S>,
                _: &D,
                visit: &mut impl FnMut(crate::inspect::NodeRef),
            ) {
                if lane.at() > const { crate::exec::start(ID) } {
                    visit(X::node(ID));
                }
            }
        }
    };
}

pub(crate) use leaf_plan;

/// Enters the leaf `ID` if the lane is at its start, and says whether it did.
#[inline(always)]
fn enter<const ID: u16, X: Site, C: Context>(lane: &mut LaneOf<C::Tree>, env: &mut Env<'_, X, C>) -> bool {
    let entering = lane.at() == const { start(ID) };
    if entering {
        lane.go(const { start(ID) + 1 });
        env.run.started = true;
        env.trace(ID, Event::Enter);
    }
    entering
}

/// The leaf `ID` goes on running. If it is `busy`, it wants every tick.
#[inline(always)]
fn running<const ID: u16, X: Site, C: Context>(env: &mut Env<'_, X, C>, busy: bool) -> Flow {
    env.run.busy = busy;
    env.listener.running(X::SALT.wrapping_add(ID) as u8);
    Flow::Running
}

/// Leaves the leaf `ID` with a result. One that was already running has spent the lane's `dt`.
#[inline(always)]
fn finish<const ID: u16, X: Site, C: Context>(env: &mut Env<'_, X, C>, entering: bool, succeeded: bool) -> Flow {
    if !entering {
        env.run.unspent = crate::clock::Ticks::ZERO;
    }
    env.trace_exit(ID, succeeded.into());
    Flow::of(succeeded)
}

/// Aborts the leaf `ID`, which has no hook to call.
#[inline(always)]
fn abort<const ID: u16, X: Site, C: Context>(lane: &LaneOf<C::Tree>, env: &mut Env<'_, X, C>) -> bool {
    if lane.at() > const { start(ID) } {
        env.trace_exit(ID, Outcome::Aborted);
    }
    true
}
