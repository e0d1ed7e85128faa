//! `match`.

use crate::decorator::{Rule, begun, own_watch};
use crate::exec::mask::Mask;
use crate::exec::{Context, Env, Eval, Flow, Node, Site, stop};
use crate::inspect::Reason;
use crate::state::{LaneOf, Nothing};
use core::marker::PhantomData;

/// Runs the arm whose index `E` gives, and switches when that changes.
pub struct Match<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, usize>, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Match<E> {
    type Own = Nothing;
    const REENTERS: bool = false;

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
        let reads = const { own_watch::<C::Tree>(ID).at(X::LINK, false) };
        let undecided = const { begun::<C::Tree>(ID) };
        if lane.at() != undecided {
            let mut switching = lane.leaving() == undecided;
            if !switching && env.run.changed & reads != 0 {
                if E::eval(env.scope()) == Some(N::child_at(lane.at())) {
                    N::rebind(lane, data, env);
                } else if env.run.take_move(reads) {
                    env.trace_abort(ID, Reason::Changed);
                    switching = true;
                }
            }
            if switching {
                if !stop::<N, X, C, D>(lane, data, env, undecided) {
                    return Flow::Running;
                }
                lane.go(undecided);
                if env.run.step(above) {
                    return Flow::Again;
                }
            }
        }
        if lane.at() == undecided {
            let Some(arm) = E::eval(env.scope()) else { return Flow::Failure };
            lane.go(N::start_of(arm));
        }
        let flow = N::walk(lane, data, env, above | reads);
        if matches!(flow, Flow::Running) {
            env.run.watch |= reads;
        }
        flow
    }
}
