//! A user's decorator: a guard for its `check`, around a rule for its other hooks.

use super::guard::{Test, TestPlan};
use super::{Rule, begun, walk_child};
use crate::exec::mask::{Mask, POLL, Purpose, Uses};
use crate::exec::{Context, Env, Eval, Flow, Lend, Node, Shape, Site, info, stop};
use crate::hooks::ops::{Check, ControlEnter, ControlExit, ControlTick};
use crate::hooks::{Hooks, named};
use crate::inspect::{Reach, Reason};
use crate::state::LaneOf;
use crate::{Outcome, Status};
use core::marker::PhantomData;

/// Observers reach through a decorator that is only a condition.
pub const fn reach_of<T: Hooks>() -> Reach {
    let controls = ControlEnter::<T>::EXISTS || ControlTick::<T>::EXISTS || ControlExit::<T>::EXISTS;
    if controls { Reach::Ends } else { Reach::Passes }
}

/// The `check` of a `T`, which `E` builds and lends arguments to.
pub struct Checks<T, E>(PhantomData<(T, E)>);

impl<const ID: u16, T: Hooks, E, S: Shape> TestPlan<ID, S> for Checks<T, E> {
    const READS: Uses = {
        let args = Uses::of_args(S::INFO, info::<S>(ID).args, named::<T>(0), Purpose::Read);
        let reads = args.or(Uses::of(S::INFO, info::<S>(ID).reads, Purpose::Read));
        // A check that is given no key must get its answer elsewhere.
        if reads.is_empty() { Uses::marks(POLL) } else { reads }.only_if(Check::<T>::EXISTS)
    };
}

impl<const ID: u16, T: Hooks, E: Eval<C, T> + Lend<C, T>, C: Context> Test<ID, C> for Checks<T, E> {
    #[inline(always)]
    fn holds<X: Site>(env: &mut Env<'_, X, C>) -> bool {
        if !Check::<T>::EXISTS {
            return true;
        }
        let Some(decorator) = E::eval(env.scope()) else { return false };
        matches!(E::lend(env.scope(), Check(&decorator)), Some(true))
    }
}

/// A user's decorator, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Controlling<T>(pub(crate) T, pub(crate) Stage);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// Its `enter` has not been called.
    New,
    Waiting,
    /// Its `tick` has been called in this tick.
    Served,
    /// It has this result, once its child has stopped.
    Succeeding,
    Failing,
}

impl Stage {
    #[inline(always)]
    fn after(status: Option<Status>, running: Self) -> Self {
        match status {
            Some(Status::Running) => running,
            Some(Status::Success) => Self::Succeeding,
            Some(Status::Failure) | None => Self::Failing,
        }
    }
}

/// The other hooks of a `T`.
pub struct Controls<T, E>(PhantomData<(T, E)>);

impl<const ID: u16, T, E, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Controls<T, E>
where
    T: Hooks,
    E: Eval<C, T> + Lend<C, T>,
{
    type Own = Controlling<T>;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Self::Own, bool> {
        Ok(Controlling(E::eval(env.scope()).ok_or(false)?, Stage::New))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        Controlling(decorator, stage): &mut Self::Own,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        if *stage == Stage::New {
            *stage = Stage::Waiting;
            if ControlEnter::<T>::EXISTS {
                *stage = Stage::after(env.hook::<ID, E, T, _>(ControlEnter(decorator)), Stage::Waiting);
                if *stage == Stage::Waiting && env.run.step(above) {
                    return Flow::Again;
                }
            }
        }
        if ControlTick::<T>::EXISTS && *stage == Stage::Waiting {
            *stage = Stage::after(env.hook::<ID, E, T, _>(ControlTick(decorator)), Stage::Served);
            if *stage == Stage::Served && env.run.step(above) {
                return Flow::Again;
            }
            if *stage != Stage::Served && lane.at() > const { begun::<C::Tree>(ID) } {
                env.trace_abort(ID, Reason::Decided);
            }
        }
        if matches!(stage, Stage::Succeeding | Stage::Failing) {
            let stopped = stop::<N, X, C, D>(lane, data, env, 0);
            return if stopped { Flow::of(*stage == Stage::Succeeding) } else { Flow::Running };
        }
        let flow = walk_child::<N, X, C, D>(lane, data, env, above);
        if ControlTick::<T>::EXISTS && matches!(flow, Flow::Running) {
            *stage = Stage::Waiting;
            env.run.walk_next_tick();
        }
        flow
    }

    #[inline(always)]
    fn leave<X: Site>(own: &mut Self::Own, env: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        if !ControlExit::<T>::EXISTS {
            return outcome;
        }
        match env.hook::<ID, E, T, _>(ControlExit(&mut own.0, outcome)) {
            Some(Status::Success) => Outcome::Succeeded,
            Some(Status::Failure) => Outcome::Failed,
            Some(Status::Running) | None => outcome,
        }
    }
}
