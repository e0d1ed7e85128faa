//! Variables: `local`, and the names that `when`, `on` and a `match` arm bind.

use crate::exec::mask::Mask;
use crate::exec::{Ask, Context, Env, Eval, Flow, Inner, Look, Node, Plan, Shape, Site, info, plan_of, start};
use crate::inspect::{NodeKind, NodeRef};
use crate::state::{Hold, LaneOf, Pos};
use core::marker::PhantomData;

/// Puts a variable in scope for `N`. It is the inner part of the node `ID`, and has that node's last place.
///
/// `Take` gives the value on entry. `Peek` gives it without any effect, to look at an idle branch or to follow a key.
pub struct Bind<const ID: u16, Take, Peek, H, N>(PhantomData<(Take, Peek, H, N)>);

/// A `local`. Its value is moved out while an expression uses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local<T>(pub Option<T>);

/// The `Peek` of a `local`, which is never needed.
pub struct Unseen;

impl<C: Context, T> Eval<C, T> for Unseen {
    #[inline(always)]
    fn eval(_: crate::exec::Scope<'_, C>) -> Option<T> {
        None
    }
}

impl<const ID: u16, Take, Peek, H: Hold<D>, N: Plan<T, H::Below>, T: Shape, D> Plan<T, D>
    for Bind<ID, Take, Peek, H, N>
{
    const START: Pos = start(ID) + 2;
    plan_of!(N);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        N::remember(memory, able);
    }

    fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef)) {
        if let Some((_, below)) = H::peek(data) {
            N::active::<X>(lane, below, visit);
        }
    }
}

impl<const ID: u16, Take, Peek, H, N, C: Context, D> Node<C, D> for Bind<ID, Take, Peek, H, N>
where
    Take: Eval<C, H::Own>,
    Peek: Eval<C, H::Own>,
    H: Hold<D, Own: 'static>,
    N: Node<Inner<C, H::Own>, H::Below>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() < N::START {
            let Some(value) = env.eval::<ID, Take, _>() else { return Flow::Failure };
            H::put(data, value);
            lane.go(N::START);
            if const { matches!(info::<C::Tree>(ID).kind, NodeKind::On | NodeKind::Local) } && env.run.step(above) {
                return Flow::Again;
            }
        }
        let Some((value, below)) = H::open(data) else { return Flow::Failure };
        let flow = N::walk(lane, below, &mut env.with(value), above);
        let Some(succeeded) = flow.result() else { return flow };
        H::clear(data);
        Flow::of(succeeded)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some((value, below)) = H::open(data) else { return true };
        let stopped = N::abort(lane, below, &mut env.with(value));
        if stopped {
            H::clear(data);
        }
        stopped
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some((value, below)) = H::open(data) else { return true };
        N::reacts(lane, below, &mut env.with(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some((value, below)) = H::open(data) else { return false };
        N::resume(lane, below, &mut env.with(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        let Some(mut value) = Peek::eval(env.scope()) else { return Look::UNABLE };
        N::look(&mut env.with(&mut value), ask)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rebind<X: Site>(_: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) {
        if let (Some((value, _)), Some(current)) = (H::open(data), Peek::eval(env.scope())) {
            *value = current;
        }
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        // A restart would bind the key's present value, so that is what the guards below must be asked about.
        let mut present = Peek::eval(env.scope());
        H::open(data)
            .is_some_and(|(held, below)| N::reenters(lane, below, &mut env.with(present.as_mut().unwrap_or(held))))
    }
}
