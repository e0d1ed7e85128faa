//! `wait`.

use super::{abort, enter, finish, leaf_plan, running};
use crate::clock::{Clock, Stamp, Ticks};
use crate::exec::mask::Mask;
use crate::exec::{ClockOf, Context, Env, Eval, Flow, Node, Site, TicksOf};
use crate::state::{Blank, LaneOf, Lens};
use core::marker::PhantomData;

/// Sleeps for the time that `E` gives. It holds its deadline at `L`, or nothing if it waits for ever.
pub struct Wait<const ID: u16, E, L>(PhantomData<(E, L)>);

leaf_plan!([E, L] Wait<ID, E, L>);

impl<const ID: u16, E, L, C: Context, D: Blank> Node<C, D> for Wait<ID, E, L>
where
    E: Eval<C, ClockOf<C>>,
    L: Lens<D, Item = Stamp<ClockOf<C>>>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, _: Mask) -> Flow {
        if enter::<ID, X, C>(lane, env) {
            let Some(time) = env.read::<ID, E, _>().map(Clock::ticks) else {
                return finish::<ID, X, C>(env, true, false);
            };
            if time == Ticks::ZERO {
                return finish::<ID, X, C>(env, true, true);
            }
            if time != Ticks::MAX {
                // Otherwise the compiler works out every wait's deadline ahead of each walk, as a loop invariant.
                let deadline = core::hint::black_box(env.run.now).plus(time);
                *data = L::wrap(deadline.pack());
                env.run.wake_at(deadline);
            }
        } else if let Some(&deadline) = L::get(data) {
            let deadline = TicksOf::<C>::unpack(deadline);
            if deadline.reached(env.run.now, env.run.dt) {
                data.vacate();
                return finish::<ID, X, C>(env, false, true);
            }
            env.run.wake_at(deadline);
        }
        running::<ID, X, C>(env, false)
    }

    #[inline(always)]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        data.vacate();
        abort::<ID, X, C>(lane, env)
    }
}
