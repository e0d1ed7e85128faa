//! An expression as a leaf.

use super::{abort, enter, finish, leaf_plan, running};
use crate::Status;
use crate::exec::mask::Mask;
use crate::exec::{Context, Early, Env, Eval, Flow, Node, Site};
use crate::state::LaneOf;
use core::marker::PhantomData;

/// Evaluates `E` on each tick until it is not `Running`. An `INSTANT` one, such as an assignment, never is.
pub struct Act<const ID: u16, E, const INSTANT: bool>(PhantomData<E>);

leaf_plan!([E, const INSTANT: bool] Act<ID, E, INSTANT>);

impl<const ID: u16, E: Eval<C, Status>, const INSTANT: bool, C: Context, D> Node<C, D> for Act<ID, E, INSTANT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>, _: Mask) -> Flow {
        let entering = enter::<ID, X, C>(lane, env) || INSTANT;
        if !entering {
            if let Some(succeeded) = env.run.take_early().result() {
                return finish::<ID, X, C>(env, false, succeeded);
            }
        }
        match env.eval::<ID, E, Status>() {
            Some(Status::Running) if !INSTANT => {
                env.run.busy = true;
                running::<ID, X, C>(env)
            }
            status => finish::<ID, X, C>(env, entering, matches!(status, Some(Status::Success))),
        }
    }

    #[inline(always)]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        abort::<ID, X, C>(lane, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(_: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if INSTANT {
            return false;
        }
        match env.eval::<ID, E, Status>() {
            Some(Status::Running) => return true,
            Some(Status::Success) => env.run.early = Early::Succeeded,
            _ => env.run.early = Early::Failed,
        }
        false
    }
}
