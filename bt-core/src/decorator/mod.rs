//! Nodes with one child: what the attributes become.

pub(crate) mod bind;
pub(crate) mod control;
pub(crate) mod cooldown;
pub(crate) mod guard;
pub(crate) mod repeat;
pub(crate) mod service;
pub(crate) mod simple;
pub(crate) mod time_limit;

use crate::Outcome;
use crate::exec::mask::{Mask, Purpose, Uses};
use crate::exec::{Ask, Context, Env, Flow, Look, Node, Plan, Shape, Site, info, look_at, reacts, start};
use crate::inspect::{Event, NodeKind, NodeRef, Reach};
use crate::state::{Hold, LaneOf, Pos};
use core::marker::PhantomData;

/// What the node `ID` does with its child `N`, whose state is in `D`.
pub trait Rule<const ID: u16, C: Context, N: Node<C, D>, D> {
    /// What it holds while it is active.
    type Own;
    /// Whether entering it again would lead to the same child.
    const REENTERS: bool = true;

    /// Gives its state, or its result if it has one without entering the child.
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Self::Own, bool>;

    /// Just after entry, the lane is at [`begun`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        _own: &mut Self::Own,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        walk_child::<N, X, C, D>(lane, data, env, above)
    }

    /// Called once, after the child has been left. May change the result.
    #[inline(always)]
    fn leave<X: Site>(_own: &mut Self::Own, _env: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        outcome
    }
}

/// Walks the only child, entering it if need be.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn walk_child<N: Node<C, D>, X: Site, C: Context, D>(
    lane: &mut LaneOf<C::Tree>,
    data: &mut D,
    env: &mut Env<'_, X, C>,
    above: Mask,
) -> Flow {
    if lane.at() < N::START {
        lane.go(N::START);
    }
    N::walk(lane, data, env, above)
}

/// A cooldown, or a user's decorator, is a guard around a [`Decorated`]. The guard has the first place, and traces.
const fn is_under_guard<T: Shape>(id: u16) -> bool {
    matches!(info::<T>(id).kind, NodeKind::Cooldown | NodeKind::Decorator)
}

/// What a [`Decorated`] itself watches. Only a `match` does.
pub(crate) const fn own_watch<T: Shape>(id: u16) -> Uses {
    let node = info::<T>(id);
    if matches!(node.kind, NodeKind::Match) { Uses::of(T::INFO, node.reads, Purpose::Read) } else { Uses::NONE }
}

/// The place of a [`Decorated`] that has been entered, while its child has not.
pub(crate) const fn begun<T: Shape>(id: u16) -> Pos {
    start(id) + 1 + is_under_guard::<T>(id) as Pos
}

/// The child `N` under the rule `R`, whose state `H` holds.
pub struct Decorated<const ID: u16, R, H, N>(PhantomData<(R, H, N)>);

impl<const ID: u16, R, H: Hold<D>, N: Plan<T, H::Below>, T: Shape, D> Plan<T, D> for Decorated<ID, R, H, N> {
    const START: Pos = begun::<T>(ID) - 1;
    const READS: Uses = N::READS.only_if(matches!(info::<T>(ID).reach, Reach::Passes));
    const WATCH: Uses = N::WATCH.only_if(!matches!(info::<T>(ID).reach, Reach::Ends));
    const OBSERVES: bool = N::OBSERVES && !matches!(info::<T>(ID).reach, Reach::Ends);
    const RESUMES: bool = N::RESUMES;
    const ACTIVE: Uses = N::ACTIVE.or(own_watch::<T>(ID));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        if <Self as Plan<T, D>>::OBSERVES {
            N::remember(memory, able);
        }
    }

    fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef)) {
        if let (true, Some((_, below))) = (lane.at() >= const { begun::<T>(ID) }, H::peek(data)) {
            if const { !is_under_guard::<T>(ID) } {
                visit(X::node(ID));
            }
            N::active::<X>(lane, below, visit);
        }
    }
}

impl<const ID: u16, R, H, N, C: Context, D> Node<C, D> for Decorated<ID, R, H, N>
where
    R: Rule<ID, C, N, H::Below, Own = H::Own>,
    H: Hold<D>,
    N: Node<C, H::Below>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        let traces = const { !is_under_guard::<C::Tree>(ID) };
        let outcome = 'active: {
            if lane.at() < const { begun::<C::Tree>(ID) } {
                if traces {
                    env.trace(ID, Event::Enter);
                }
                match R::enter(env) {
                    Ok(own) => H::put(data, own),
                    Err(succeeded) => break 'active succeeded.into(),
                }
                lane.go(const { begun::<C::Tree>(ID) });
            }
            let Some((own, below)) = H::open(data) else { break 'active Outcome::Failed };
            let flow = R::walk(own, lane, below, env, above);
            let Some(succeeded) = flow.result() else { return flow };
            let outcome = R::leave(own, env, succeeded.into());
            H::clear(data);
            outcome
        };
        if traces {
            env.trace_exit(ID, outcome);
        }
        outcome.into()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let (true, Some((own, below))) = (lane.at() >= const { begun::<C::Tree>(ID) }, H::open(data)) else {
            return true;
        };
        if !N::abort(lane, below, env) {
            return false;
        }
        R::leave(own, env, Outcome::Aborted);
        H::clear(data);
        if const { !is_under_guard::<C::Tree>(ID) } {
            env.trace_exit(ID, Outcome::Aborted);
        }
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some((_, below)) = H::open(data) else { return true };
        env.run.changed & const { own_watch::<C::Tree>(ID).at(X::LINK, false) } != 0 || reacts!(N, lane, below, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some((_, below)) = H::open(data) else { return false };
        N::resume(lane, below, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        let start = <Self as Plan<C::Tree, D>>::START;
        match const { info::<C::Tree>(ID).reach } {
            Reach::Ends => Look::ABLE,
            Reach::Passes => N::look(env, ask).from(start),
            Reach::Starts => Look { able: true, ..look_at!(N, env, Ask { able: false, ..ask }).from(start) },
        }
    }

    #[inline(always)]
    fn rebind<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) {
        if const { matches!(info::<C::Tree>(ID).kind, NodeKind::Arm) } {
            if let Some((_, below)) = H::open(data) {
                N::rebind(lane, below, env);
            }
        }
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if const { matches!(info::<C::Tree>(ID).kind, NodeKind::CarryOn) } {
            return lane.at() > N::START;
        }
        R::REENTERS && H::open(data).is_some_and(|(_, below)| N::reenters(lane, below, env))
    }
}
