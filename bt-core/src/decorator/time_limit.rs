//! `time_limit`.

use super::{Rule, walk_child};
use crate::clock::{Clock, Stamp, Ticks};
use crate::exec::mask::Mask;
use crate::exec::{ClockOf, Context, Env, Eval, Flow, Node, Site, TicksOf, stop};
use crate::inspect::Reason;
use crate::state::LaneOf;
use core::marker::PhantomData;

/// How a time limit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit<Stamp> {
    /// Entered in this tick, with this much time.
    Given(Stamp),
    /// It ends at this time.
    Ends(Stamp),
    Endless,
    /// It has ended, and a task winds down.
    Over,
}

/// Serves its child first. If that still runs when the time that `E` gives is up, aborts it and fails.
pub struct TimeLimit<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, ClockOf<C>>, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for TimeLimit<E> {
    type Own = Limit<Stamp<ClockOf<C>>>;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Self::Own, bool> {
        let time = env.read::<ID, E, _>().ok_or(false)?.ticks();
        Ok(if time == Ticks::MAX { Limit::Endless } else { Limit::Given(time.pack()) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        limit: &mut Self::Own,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        if !matches!(limit, Limit::Over) {
            let flow = walk_child::<N, X, C, D>(lane, data, env, above);
            let (now, unpack) = (env.run.now, TicksOf::<C>::unpack);
            let (ends, over) = match (flow, *limit) {
                (Flow::Running, Limit::Given(time)) => (now.plus(unpack(time)), unpack(time) == Ticks::ZERO),
                (Flow::Running, Limit::Ends(ends)) => (unpack(ends), unpack(ends).reached(now, env.run.dt)),
                _ => return flow,
            };
            if !over {
                *limit = Limit::Ends(ends.pack());
                env.run.wake_at(ends);
                return flow;
            }
            *limit = Limit::Over;
            env.trace_abort(ID, Reason::TimedOut);
        }
        if stop::<N, X, C, D>(lane, data, env, 0) { Flow::Failure } else { Flow::Running }
    }
}
