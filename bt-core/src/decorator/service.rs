//! `service`.

use super::{Rule, begun, walk_child};
use crate::Outcome;
use crate::clock::{Clock, Ticks};
use crate::exec::mask::Mask;
use crate::exec::{ClockOf, Context, Env, Eval, Flow, Lend, Node, Site, TicksOf, info};
use crate::hooks::Hooks;
use crate::hooks::ops::{ServiceEnter, ServiceExit, ServiceTick};
use crate::inspect::Event;
use crate::state::{LaneOf, Nothing, Store};
use core::marker::PhantomData;

/// What a service does: an expression, or a type with hooks.
pub trait Work<const ID: u16, C: Context> {
    type Own;
    /// Whether it has anything to do when it is due.
    const RUNS: bool = true;
    /// Whether its entry can write, and so is a step.
    const ENTERS: bool = false;
    fn build<X: Site>(env: &mut Env<'_, X, C>) -> Option<Self::Own>;
    fn run<X: Site>(own: &mut Self::Own, env: &mut Env<'_, X, C>);

    #[inline(always)]
    fn exit<X: Site>(_own: &mut Self::Own, _env: &mut Env<'_, X, C>, _outcome: Outcome) {}
}

pub struct Function<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, ()>, C: Context> Work<ID, C> for Function<E> {
    type Own = Nothing;

    #[inline(always)]
    fn build<X: Site>(_: &mut Env<'_, X, C>) -> Option<Nothing> {
        Some([])
    }

    #[inline(always)]
    fn run<X: Site>(_: &mut Nothing, env: &mut Env<'_, X, C>) {
        env.eval::<ID, E, ()>();
    }
}

pub struct Typed<T, E>(PhantomData<(T, E)>);

impl<const ID: u16, T: Hooks, E: Eval<C, T> + Lend<C, T>, C: Context> Work<ID, C> for Typed<T, E> {
    type Own = T;
    const RUNS: bool = ServiceTick::<T>::EXISTS;
    const ENTERS: bool = true;

    #[inline(always)]
    fn build<X: Site>(env: &mut Env<'_, X, C>) -> Option<T> {
        let mut service = env.eval::<ID, E, T>()?;
        if ServiceEnter::<T>::EXISTS {
            env.hook::<ID, E, T, _>(ServiceEnter(&mut service));
        }
        Some(service)
    }

    #[inline(always)]
    fn run<X: Site>(service: &mut T, env: &mut Env<'_, X, C>) {
        env.hook::<ID, E, T, _>(ServiceTick(service));
    }

    #[inline(always)]
    fn exit<X: Site>(service: &mut T, env: &mut Env<'_, X, C>, outcome: Outcome) {
        if ServiceExit::<T>::EXISTS {
            env.hook::<ID, E, T, _>(ServiceExit(service, outcome));
        }
    }
}

/// Does the work `W` with the period that `P` gives.
///
/// Its first flag says that its first timer holds the next beat. If it `KNOWS_DT`, its second flag says that its second
/// timer holds its last run.
pub struct Serve<W, P, const ON_ENTRY: bool, const RESTARTS: bool, const KNOWS_DT: bool>(PhantomData<(W, P)>);

impl<W, P, const ON_ENTRY: bool, const RESTARTS: bool, const KNOWS_DT: bool> Serve<W, P, ON_ENTRY, RESTARTS, KNOWS_DT> {
    /// Sets the next beat: a period after the one that is `late`, unless that has passed too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wind<const ID: u16, X: Site, C: Context>(env: &mut Env<'_, X, C>, late: TicksOf<C>)
    where
        P: Eval<C, ClockOf<C>>,
    {
        let period = env.read::<ID, P, _>().map_or(Ticks::ZERO, Clock::ticks).max(Ticks::ONE).min(Ticks::HALF);
        let left = if late < period { period.minus(late) } else { period };
        env.memory.set_timer(const { info::<C::Tree>(ID).slot }, env.run.now.plus(left));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const ID: u16, X: Site, C: Context>(own: &mut W::Own, env: &mut Env<'_, X, C>)
    where
        W: Work<ID, C>,
    {
        let (ran, last) = const { (info::<C::Tree>(ID).flag + 1, info::<C::Tree>(ID).slot + 1) };
        let (now, unspent) = (env.run.now, env.run.unspent);
        if KNOWS_DT {
            env.run.unspent = if env.memory.flag(ran) { now.minus(env.memory.timer(last)) } else { Ticks::ZERO };
            env.memory.set_flag(ran, true);
            env.memory.set_timer(last, now);
        }
        env.trace(ID, Event::Service);
        W::run(own, env);
        env.run.unspent = unspent;
    }
}

impl<const ID: u16, W, P, const ON_ENTRY: bool, const RESTARTS: bool, const KNOWS_DT: bool, C, N, D> Rule<ID, C, N, D>
    for Serve<W, P, ON_ENTRY, RESTARTS, KNOWS_DT>
where
    W: Work<ID, C>,
    P: Eval<C, ClockOf<C>>,
    C: Context,
    N: Node<C, D>,
{
    type Own = W::Own;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<W::Own, bool> {
        let own = W::build(env).ok_or(false)?;
        if RESTARTS {
            Self::wind::<ID, X, C>(env, Ticks::ZERO);
            env.memory.set_flag(const { info::<C::Tree>(ID).flag }, true);
        }
        Ok(own)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        own: &mut W::Own,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        let (wound, timer) = const { (info::<C::Tree>(ID).flag, info::<C::Tree>(ID).slot) };
        if W::ENTERS && lane.at() == const { begun::<C::Tree>(ID) } {
            lane.go(const { begun::<C::Tree>(ID) + 1 });
            if env.run.step(above) {
                return Flow::Again;
            }
        }
        if W::RUNS {
            let owed = ON_ENTRY && lane.at() < N::START;
            // The first beat is now.
            if !env.memory.flag(wound) {
                env.memory.set_flag(wound, true);
                env.memory.set_timer(timer, env.run.now);
            }
            let beat = env.memory.timer(timer);
            let due = beat.passed(env.run.now);
            if due || owed {
                if owed {
                    lane.go(N::START);
                }
                Self::run::<ID, X, C>(own, env);
                if due {
                    Self::wind::<ID, X, C>(env, env.run.now.minus(beat));
                }
                if env.run.step(above) {
                    return Flow::Again;
                }
            }
        }
        let flow = walk_child::<N, X, C, D>(lane, data, env, above);
        if W::RUNS && matches!(flow, Flow::Running) {
            env.run.wake_at(env.memory.timer(timer));
        }
        flow
    }

    #[inline(always)]
    fn leave<X: Site>(own: &mut W::Own, env: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        W::exit(own, env, outcome);
        outcome
    }
}
