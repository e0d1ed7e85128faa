//! A task with state as a leaf.

use super::doze::{Doze, Dozing};
use super::{enter, finish, leaf_plan, running};
use crate::clock::{Clock, Ticks};
use crate::exec::mask::{Mask, Purpose, STIR, Uses};
use crate::exec::{ClockOf, Context, Early, Env, Eval, Flow, Lend, Node, Plan, Site, TicksOf, info, start};
use crate::hooks::Hooks;
use crate::hooks::ops::{Abort, Finish, Start, Tick};
use crate::state::{Blank, Flag, LaneOf, Lens};
use crate::{Outcome, Progress};
use core::{marker::PhantomData, task::Poll};

/// A task, and whether it sleeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Running<T, Z>(pub(crate) T, pub(crate) Z);

/// Builds a `T` with `E` on entry, holds it at `L`, and calls its hooks.
pub struct TaskCall<const ID: u16, T, E, L, Latent, Sleeps>(PhantomData<(T, E, L, Latent, Sleeps)>);

leaf_plan!(
    [T: Hooks, E, L, Latent, Sleeps: Flag] TaskCall<ID, T, E, L, Latent, Sleeps>,
    RESUMES: bool = Tick::<T>::EXISTS,
    ACTIVE: Uses = Uses::of_args(S::INFO, info::<S>(ID).args, u32::MAX, Purpose::Wake).only_if(Sleeps::ON)
);

impl<const ID: u16, T: Hooks, E, L, Latent, Sleeps> TaskCall<ID, T, E, L, Latent, Sleeps> {
    /// Acts on what a hook gave. Gives the result, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn heed<K: Clock>(progress: Option<Progress<K>>, doze: &mut impl Dozing<K::Ticks>, now: K::Ticks) -> Option<bool> {
        doze.set(match progress {
            Some(Progress::Success) => return Some(true),
            Some(Progress::Failure) | None => return Some(false),
            Some(Progress::Running) => Doze::Awake,
            Some(Progress::Sleep) => Doze::Asleep,
            Some(Progress::SleepFor(time)) => match time.ticks() {
                time if time == Ticks::ZERO => Doze::Awake,
                time if time == Ticks::MAX => Doze::Asleep,
                time => Doze::Until(now.plus(time).pack()),
            },
        });
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end<X: Site, C: Context>(task: &mut T, env: &mut Env<'_, X, C>, outcome: Outcome)
    where
        E: Lend<C, T>,
    {
        if Finish::<T>::EXISTS {
            env.hook::<ID, E, T, _>(Finish(task, outcome));
        }
    }
}

impl<const ID: u16, T, E, L, Latent, Sleeps, C, D> Node<C, D> for TaskCall<ID, T, E, L, Latent, Sleeps>
where
    T: Hooks,
    E: Eval<C, T> + Lend<C, T>,
    L: Lens<D, Item = Running<T, Sleeps::Doze<TicksOf<C>>>>,
    Latent: Flag,
    Sleeps: Flag,
    C: Context,
    D: Blank,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, _: Mask) -> Flow {
        let wakers = const { STIR | <Self as Plan<C::Tree, D>>::ACTIVE.at(X::LINK, false) };
        let entering = enter::<ID, X, C>(lane, env);
        if entering {
            if let Some(task) = env.eval::<ID, E, T>() {
                *data = L::wrap(Running(task, Blank::BLANK));
            }
        }
        let Some(Running(task, doze)) = L::get_mut(data) else { return finish::<ID, X, C>(env, entering, false) };

        let (now, mut result) = (env.run.now, None);
        let due = if entering {
            if Start::<T>::EXISTS {
                result = Self::heed::<ClockOf<C>>(env.hook::<ID, E, T, _>(Start(task)), doze, now);
            }
            result.is_none() && doze.get() == Doze::Awake
        } else {
            let early = if Tick::<T>::EXISTS { env.run.take_early() } else { Early::Nothing };
            result = early.result();
            early == Early::Nothing
                && match doze.get() {
                    Doze::Awake => true,
                    Doze::Until(time) if TicksOf::<C>::unpack(time).reached(now, env.run.dt) => true,
                    _ => env.run.news & wakers != 0,
                }
        };
        if due && Tick::<T>::EXISTS {
            result = Self::heed::<ClockOf<C>>(env.hook::<ID, E, T, _>(Tick(task)), doze, now);
        }

        if let Some(succeeded) = result {
            Self::end(task, env, succeeded.into());
            data.vacate();
            return finish::<ID, X, C>(env, entering, succeeded);
        }
        match doze.get() {
            _ if !Tick::<T>::EXISTS => {}
            Doze::Awake => {}
            Doze::Asleep => env.run.sleepers |= wakers,
            Doze::Until(time) => {
                env.run.sleepers |= wakers;
                env.run.wake_at(Ticks::unpack(time));
            }
        }
        running::<ID, X, C>(env, Tick::<T>::EXISTS && doze.get() == Doze::Awake)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if lane.at() <= const { start(ID) } {
            return true;
        }
        if let Some(Running(task, _)) = L::get_mut(data) {
            let waits = Abort::<T>::EXISTS && env.hook::<ID, E, T, _>(Abort(task)) == Some(Poll::Pending);
            if waits && Latent::ON && !env.run.impatient {
                return false;
            }
            Self::end(task, env, Outcome::Aborted);
        }
        data.vacate();
        env.trace_exit(ID, Outcome::Aborted);
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(_: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(Running(task, doze)) = L::get_mut(data) else { return false };
        let now = env.run.now;
        env.run.early = match Self::heed::<ClockOf<C>>(env.hook::<ID, E, T, _>(Tick(task)), doze, now) {
            None if doze.get() == Doze::Awake => return true,
            None => Early::Runs,
            Some(true) => Early::Succeeded,
            Some(false) => Early::Failed,
        };
        false
    }
}
