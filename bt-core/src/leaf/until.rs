//! `until` and `idle`.

use super::{abort, enter, finish, leaf_plan, running};
use crate::exec::mask::{Mask, Purpose, Uses};
use crate::exec::{Context, Early, Env, Eval, Flow, Node, Plan, Scope, Site, info};
use crate::state::LaneOf;
use core::marker::PhantomData;

/// Runs until `E` holds, and checks it only after it can have changed.
pub struct Until<const ID: u16, E>(PhantomData<E>);

/// The condition of `idle`.
pub struct Never;

impl<C: Context> Eval<C, bool> for Never {
    #[inline(always)]
    fn eval(_: Scope<'_, C>) -> Option<bool> {
        Some(false)
    }
}

leaf_plan!([E] Until<ID, E>, ACTIVE: Uses = Uses::of(S::INFO, info::<S>(ID).reads, Purpose::Read));

impl<const ID: u16, E: Eval<C, bool>, C: Context, D> Node<C, D> for Until<ID, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>, _: Mask) -> Flow {
        let reads = const { <Self as Plan<C::Tree, D>>::ACTIVE.at(X::LINK, false) };
        let entering = enter::<ID, X, C>(lane, env);
        let held = env.run.early == Early::Holds && env.run.take_early() == Early::Holds;
        if held || (entering || env.run.changed & reads != 0) && env.test::<E>() {
            return finish::<ID, X, C>(env, entering, true);
        }
        env.run.watch |= reads;
        running::<ID, X, C>(env, false)
    }

    #[inline(always)]
    fn reacts<X: Site>(_: &LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        // The walk must not ask again: `until(inbox.try_recv().is_ok())` would lose its message.
        let holds = env.test::<E>();
        if holds {
            env.run.early = Early::Holds;
        }
        holds
    }

    #[inline(always)]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        abort::<ID, X, C>(lane, env)
    }
}
