//! `sequence`.

use super::{pair_node, pair_plan, pair_reacts};
use crate::exec::mask::{Mask, Uses};
use crate::exec::{Ask, Context, Env, Flow, Look, Node, Plan, Shape, Site, reacts};
use crate::state::LaneOf;
use core::marker::PhantomData;

/// Runs `L`, and then `R` if that succeeded. Only the first step's observers reach outside.
pub struct Then<L, R>(PhantomData<(L, R)>);

impl<L: Plan<T, D>, R: Plan<T, D>, T: Shape, D> Plan<T, D> for Then<L, R> {
    pair_plan!();
    const ACTIVE: Uses = L::ACTIVE.or(R::ACTIVE);
    const READS: Uses = L::READS;
    const WATCH: Uses = L::WATCH;
    const OBSERVES: bool = L::OBSERVES;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        L::remember(memory, able);
    }
}

impl<L: Node<C, D>, R: Node<C, D>, C: Context, D> Node<C, D> for Then<L, R> {
    pair_node!();
    pair_reacts!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() < R::START {
            match L::walk(lane, data, env, above) {
                Flow::Success => {}
                flow => return flow,
            }
            // Once past a step, its observers forget what they saw.
            if const { L::OBSERVES && L::COUNT == 1 } {
                L::remember(env.memory, true);
            }
            lane.go(R::START);
            if env.run.step(above) {
                return Flow::Again;
            }
        }
        R::walk(lane, data, env, above)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        L::look(env, ask)
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        lane.at() < R::START && L::reenters(lane, data, env)
    }
}
