//! Composites that pick their children by index: `random`, `shuffle`, `utility` and the user's own.

use super::{pair_node, pair_plan, pair_reacts};
use crate::decorator::{Rule, begun};
use crate::exec::mask::{Mask, Uses};
use crate::exec::{Context, Env, Eval, Flow, Lend, Node, Plan, Shape, Site, reacts};
use crate::hooks::ops::Choose;
use crate::hooks::{Hooks, Next, Turn};
use crate::state::{LaneOf, Pos};
use core::marker::PhantomData;

/// Runs whichever of `L` and `R` the lane is in.
pub struct Either<L, R>(PhantomData<(L, R)>);

impl<L: Plan<T, D>, R: Plan<T, D>, T: Shape, D> Plan<T, D> for Either<L, R> {
    pair_plan!();
    const ACTIVE: Uses = L::ACTIVE.or(R::ACTIVE);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start_of(child: usize) -> Pos {
        if child < L::COUNT { L::start_of(child) } else { R::start_of(child - L::COUNT) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn child_at(at: Pos) -> usize {
        if at < R::START { L::child_at(at) } else { L::COUNT + R::child_at(at) }
    }
}

impl<L: Node<C, D>, R: Node<C, D>, C: Context, D> Node<C, D> for Either<L, R> {
    pair_node!();
    pair_reacts!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() < R::START { L::walk(lane, data, env, above) } else { R::walk(lane, data, env, above) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rebind<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) {
        if lane.at() < R::START { L::rebind(lane, data, env) } else { R::rebind(lane, data, env) }
    }
}

/// How a composite picks.
pub trait Policy<const ID: u16, C: Context> {
    type Own;
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Option<Self::Own>;
    fn next<X: Site>(own: &mut Self::Own, env: &mut Env<'_, X, C>, turn: Turn) -> Next;

    /// May this child be entered now? Otherwise it waits for the next tick.
    #[inline(always)]
    fn admit(_own: &mut Self::Own, _child: usize) -> bool {
        true
    }

    /// The composite's turn in this tick is over.
    #[inline(always)]
    fn rest(_own: &mut Self::Own) {}
}

/// Runs the children that `P` picks.
pub struct Chooser<P>(PhantomData<P>);

impl<const ID: u16, P: Policy<ID, C>, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Chooser<P> {
    type Own = P::Own;
    const REENTERS: bool = false;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<P::Own, bool> {
        P::enter(env).ok_or(false)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        own: &mut P::Own,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        let (mut last, chosen) = (None, N::child_at(lane.at()));
        // A child that had to wait for this tick takes its one entry now.
        if lane.at() == N::start_of(chosen) {
            P::admit(own, chosen);
        }
        loop {
            if lane.at() == const { begun::<C::Tree>(ID) } {
                let child = match P::next(own, env, Turn { children: N::COUNT, last }) {
                    Next::Child(child) if child < N::COUNT => child,
                    next => return Flow::of(matches!(next, Next::Success)),
                };
                lane.go(N::start_of(child));
                if !P::admit(own, child) {
                    P::rest(own);
                    env.run.walk_next_tick();
                    return Flow::Running;
                }
                if env.run.step(above) {
                    return Flow::Again;
                }
            }
            let child = N::child_at(lane.at());
            let flow = N::walk(lane, data, env, above);
            let Some(succeeded) = flow.result() else {
                if matches!(flow, Flow::Running) {
                    P::rest(own);
                }
                return flow;
            };
            last = Some((child, succeeded));
            lane.go(const { begun::<C::Tree>(ID) });
        }
    }
}

/// A user's composite, and a bit for each child that it chose in this tick.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choosing<T, const BYTES: usize>(pub(crate) T, pub(crate) crate::state::Many<u8, BYTES>);

/// The policy of a `#[composite]` type `T`, which `E` builds and lends arguments to.
pub struct Custom<T, E, const BYTES: usize>(PhantomData<(T, E)>);

impl<const ID: u16, T: Hooks, E: Eval<C, T> + Lend<C, T>, const BYTES: usize, C: Context> Policy<ID, C>
    for Custom<T, E, BYTES>
{
    type Own = Choosing<T, BYTES>;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Option<Self::Own> {
        Some(Choosing(env.eval::<ID, E, T>()?, crate::state::Many([0; BYTES])))
    }

    #[inline(always)]
    fn next<X: Site>(own: &mut Self::Own, env: &mut Env<'_, X, C>, turn: Turn) -> Next {
        env.hook::<ID, E, T, _>(Choose(&mut own.0, turn)).unwrap_or(Next::Failure)
    }

    #[inline(always)]
    fn admit(own: &mut Self::Own, child: usize) -> bool {
        let Some(byte) = own.1.0.get_mut(child / 8) else { return false };
        let first = *byte >> (child % 8) & 1 == 0;
        *byte |= 1 << (child % 8);
        first
    }

    #[inline(always)]
    fn rest(own: &mut Self::Own) {
        own.1.0 = [0; BYTES];
    }
}
