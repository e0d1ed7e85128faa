//! The node around a sequence's or selector's pairs.

use crate::Outcome;
use crate::exec::mask::Mask;
use crate::exec::{Ask, Context, Env, Flow, Look, Node, Plan, Shape, Site, plan_of, start};
use crate::inspect::{Event, NodeRef};
use crate::state::{LaneOf, Pos};
use core::marker::PhantomData;

// A guard is active, and is left, as a frame is. Shared functions would add up against rustc's recursion limit.

/// `Plan::active` for the node `ID`, which holds nothing, around `N`.
macro_rules! framed_active {
    () => {
        fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef)) {
            if lane.at() > const { start(ID) } {
                visit(X::node(ID));
                N::active::<X>(lane, data, visit);
            }
        }
    };
}

/// `Node::abort` for the same.
macro_rules! framed_abort {
    () => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
            if lane.at() > const { start(ID) } {
                if !N::abort(lane, data, env) {
                    return false;
                }
                env.trace_exit(ID, Outcome::Aborted);
            }
            true
        }
    };
}

pub(crate) use {framed_abort, framed_active};

/// Makes the children `N` one node, which is entered from its top.
pub struct Frame<const ID: u16, N>(PhantomData<N>);

impl<const ID: u16, N: Plan<T, D>, T: Shape, D> Plan<T, D> for Frame<ID, N> {
    const START: Pos = start(ID);
    plan_of!(N);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        if N::OBSERVES {
            N::remember(memory, able);
        }
    }

    framed_active!();
}

impl<const ID: u16, N: Node<C, D>, C: Context, D> Node<C, D> for Frame<ID, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() == const { start(ID) } {
            lane.go(N::START);
            env.trace(ID, Event::Enter);
        }
        let flow = N::walk(lane, data, env, above);
        let Some(succeeded) = flow.result() else { return flow };
        env.trace_exit(ID, succeeded.into());
        Flow::of(succeeded)
    }

    framed_abort!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        N::reacts(lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        N::resume(lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        N::look(env, Ask { before: Pos::MAX, ..ask }).from(const { start(ID) })
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        N::reenters(lane, data, env)
    }
}
