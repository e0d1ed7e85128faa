//! `cooldown`: a guard whose condition is a timer, around a rule that starts it.

use super::guard::{Test, TestPlan};
use super::{Rule, walk_child};
use crate::Outcome;
use crate::clock::{Clock, Ticks};
use crate::exec::mask::{Mask, Purpose, TIME, Uses};
use crate::exec::{ClockOf, Context, Env, Eval, Flow, Node, Shape, Site, TicksOf, info};
use crate::state::{LaneOf, Nothing, Store};
use core::marker::PhantomData;

/// Where a cooldown keeps its time.
pub trait Cools<const ID: u16, C: Context> {
    fn remaining<X: Site>(env: &mut Env<'_, X, C>) -> TicksOf<C>;
    fn start<X: Site>(env: &mut Env<'_, X, C>);
}

/// In its tree's memory, for the time that `E` gives. Its third flag says that the timer was ever started.
pub struct OwnTimer<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, ClockOf<C>>, C: Context> Cools<ID, C> for OwnTimer<E> {
    #[inline(always)]
    fn remaining<X: Site>(env: &mut Env<'_, X, C>) -> TicksOf<C> {
        let ends = env.memory.timer(const { info::<C::Tree>(ID).slot });
        let cooling = env.memory.flag(const { info::<C::Tree>(ID).flag + 2 }) && !ends.passed(env.run.now);
        if cooling { ends.minus(env.run.now) } else { Ticks::ZERO }
    }

    #[inline(always)]
    fn start<X: Site>(env: &mut Env<'_, X, C>) {
        if let Some(time) = env.read::<ID, E, _>() {
            env.memory.set_timer(const { info::<C::Tree>(ID).slot }, env.run.now.plus(time.ticks().min(Ticks::HALF)));
            env.memory.set_flag(const { info::<C::Tree>(ID).flag + 2 }, true);
        }
    }
}

/// In a `Timer` key. `E` gives the time that remains as a duration, and starts it as a `()`.
pub struct KeyTimer<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, ClockOf<C>> + Eval<C, ()>, C: Context> Cools<ID, C> for KeyTimer<E> {
    #[inline(always)]
    fn remaining<X: Site>(env: &mut Env<'_, X, C>) -> TicksOf<C> {
        <E as Eval<C, ClockOf<C>>>::eval(env.scope()).map_or(Ticks::ZERO, Clock::ticks)
    }

    #[inline(always)]
    fn start<X: Site>(env: &mut Env<'_, X, C>) {
        env.eval::<ID, E, ()>();
    }
}

/// Holds while the timer `K` is not running.
pub struct Ready<K>(PhantomData<K>);

impl<const ID: u16, K, T: Shape> TestPlan<ID, T> for Ready<K> {
    const READS: Uses = Uses::of(T::INFO, info::<T>(ID).reads, Purpose::Read).or(Uses::marks(TIME));
}

impl<const ID: u16, K: Cools<ID, C>, C: Context> Test<ID, C> for Ready<K> {
    #[inline(always)]
    fn holds<X: Site>(env: &mut Env<'_, X, C>) -> bool {
        K::remaining(env) == Ticks::ZERO
    }

    #[inline(always)]
    fn await_rise<X: Site>(env: &mut Env<'_, X, C>) {
        let ends = env.run.now.plus(K::remaining(env));
        env.run.wake_at(ends);
    }
}

/// Starts the timer `K` when its node is left, if a task started inside. Its second flag says that one did.
pub struct Cooling<K, const AFTER_SUCCESS: bool>(PhantomData<K>);

impl<const ID: u16, K, const AFTER_SUCCESS: bool, C, N, D> Rule<ID, C, N, D> for Cooling<K, AFTER_SUCCESS>
where
    K: Cools<ID, C>,
    C: Context,
    N: Node<C, D>,
{
    type Own = Nothing;

    #[inline(always)]
    fn enter<X: Site>(_: &mut Env<'_, X, C>) -> Result<Nothing, bool> {
        Ok([])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        _: &mut Nothing,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        let outside = core::mem::take(&mut env.run.started);
        let flow = walk_child::<N, X, C, D>(lane, data, env, above);
        if env.run.started {
            env.memory.set_flag(const { info::<C::Tree>(ID).flag + 1 }, true);
        }
        env.run.started |= outside;
        flow
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave<X: Site>(_: &mut Nothing, env: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        let used = const { info::<C::Tree>(ID).flag + 1 };
        if if AFTER_SUCCESS { matches!(outcome, Outcome::Succeeded) } else { env.memory.flag(used) } {
            K::start(env);
        }
        env.memory.set_flag(used, false);
        outcome
    }
}
