//! An expression as a leaf.

use super::{abort, enter, finish, leaf_plan, running};
use crate::Status;
use crate::exec::mask::Mask;
use crate::exec::{Context, Early, Env, Eval, Flow, Node, Site};
use crate::state::LaneOf;
use core::marker::PhantomData;

/// Evaluates `E` on each tick until it is not `Running`. An `INSTANT` one, such as an assignment, never is.
pub struct Act<const ID: u16, E, const INSTANT: bool>(PhantomData<E>);

leaf_plan!([E, const INSTANT: bool] Act<ID, E, INSTANT>, RESUMES: bool = !INSTANT);

impl<const ID: u16, E: Eval<C, Status>, const INSTANT: bool, C: Context, D> Node<C, D> for Act<ID, E, INSTANT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>, _: Mask) -> Flow {
        let entering = enter::<ID, X, C>(lane, env) || INSTANT;
        if !entering {
            match env.run.take_early() {
                Early::Nothing => {}
                Early::Runs => return running::<ID, X, C>(env, true),
                ended => return finish::<ID, X, C>(env, false, ended == Early::Succeeded),
            }
        }
        match if INSTANT { env.assign::<ID, E, Status>() } else { env.eval::<ID, E, Status>() } {
            Some(Status::Running) if !INSTANT => running::<ID, X, C>(env, true),
            status => finish::<ID, X, C>(env, entering, matches!(status, Some(Status::Success))),
        }
    }

    #[inline(always)]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        abort::<ID, X, C>(lane, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(_: &mut LaneOf<C::Tree>, _: &mut D, env: &mut Env<'_, X, C>) -> bool {
        match env.eval::<ID, E, Status>() {
            Some(Status::Running) => return true,
            Some(Status::Success) => env.run.early = Early::Succeeded,
            _ => env.run.early = Early::Failed,
        }
        false
    }
}
