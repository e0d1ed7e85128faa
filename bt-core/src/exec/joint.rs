//! A break in the nesting of node types.
//!
//! rustc proves a nested type's bounds by recursion, which has a limit. So `tree!` cuts a large tree into pieces, each
//! named by a flat marker whose `impl` carries the proof for that piece. A cut also bounds inlining.

use super::mask::Mask;
use super::{Ask, Context, Env, Flow, Look, Node, Plan, Shape, Site, env::Vars, plan_of, units::Unit};
use crate::inspect::NodeRef;
use crate::state::{LaneOf, Pos};
use core::marker::PhantomData;

/// Names a piece of the tree `T`.
pub trait Joint<T: Shape, D> {
    type Node: Plan<T, D>;
}

/// Says that the piece runs in the context `C`.
pub trait JointFor<C: Context, D>: Joint<C::Tree, D, Node: Node<C, D>> {}

/// The piece that `J` names. It is compiled in the unit `U`.
pub struct Jump<J, U>(PhantomData<(J, U)>);

impl<J, U> Jump<J, U> {
    /// Works out the piece's constants. Each is made from its children's, which rustc evaluates by a recursion that has
    /// a limit. But it remembers them, so `tree!` settles a deep tree's pieces one by one, innermost first.
    pub const fn settle<T: Shape, D>()
    where
        J: Joint<T, D>,
    {
        let _ = (J::Node::READS, J::Node::WATCH, J::Node::OBSERVES, J::Node::RESUMES, J::Node::ACTIVE);
    }
}

impl<T: Shape, D, J: Joint<T, D>, U> Plan<T, D> for Jump<J, U> {
    const START: Pos = J::Node::START;
    plan_of!(J::Node);
    const COUNT: usize = J::Node::COUNT;

    #[inline]
    fn start_of(child: usize) -> Pos {
        J::Node::start_of(child)
    }

    #[inline]
    fn child_at(at: Pos) -> usize {
        J::Node::child_at(at)
    }

    #[inline]
    fn remember(memory: &mut T::Memory, able: bool) {
        J::Node::remember(memory, able);
    }

    fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef)) {
        J::Node::active::<X>(lane, data, visit);
    }
}

/// Runs `$code`, in the unit `U`.
macro_rules! jump {
    (|$lane:ident, $data:ident, $env:ident| $code:expr) => {
        if U::APART {
            let Env { run, listener, rng, memory, args, vars } = $env;
            let vars = C::Vars::reborrow(vars);
            U::call::<X, C, _, _, _>(
                $lane,
                $data,
                run,
                memory,
                args,
                listener,
                rng,
                vars,
                #[inline(always)]
                move |$lane, $data, $env| $code,
            )
        } else {
            $code
        }
    };
}

impl<C: Context, D, J: JointFor<C, D>, U: Unit> Node<C, D> for Jump<J, U> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        jump!(|lane, data, env| J::Node::walk(lane, data, env, above))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        jump!(|lane, data, env| J::Node::abort(lane, data, env))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        jump!(|lane, data, env| J::Node::reacts(lane, data, env))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        jump!(|lane, data, env| J::Node::resume(lane, data, env))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        let (_lane, _data) = ((), ());
        jump!(|_lane, _data, env| J::Node::look(env, ask))
    }

    #[inline]
    fn rebind<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) {
        J::Node::rebind(lane, data, env);
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        J::Node::reenters(lane, data, env)
    }
}
