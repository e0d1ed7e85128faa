//! `selector`, and pre-emption.

use super::{pair_node, pair_plan};
use crate::exec::mask::{Mask, TIME, Uses};
use crate::exec::{Ask, Context, Env, Flow, Look, Node, Plan, Shape, Site, look_at, reacts, stop};
use crate::inspect::{Event, Listener, Reason};
use crate::state::{LaneOf, Pos};
use core::marker::PhantomData;

/// Runs `L`, and then `R` if that failed. While `R` runs, an observer that rises in `L` takes over.
pub struct Else<L, R>(PhantomData<(L, R)>);

impl<L: Plan<T, D>, R: Plan<T, D>, T: Shape, D> Plan<T, D> for Else<L, R> {
    pair_plan!();
    const ACTIVE: Uses = L::ACTIVE.or(L::WATCH).or(R::ACTIVE);
    const READS: Uses = L::READS.or(R::READS);
    const WATCH: Uses = L::WATCH.or(R::WATCH);
    const OBSERVES: bool = L::OBSERVES || R::OBSERVES;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        L::remember(memory, able);
        R::remember(memory, able);
    }
}

/// A child that has just failed must be looked at, whether or not anything was written.
#[inline(always)]
fn failed<N: Plan<C::Tree, D>, X: Site, C: Context, D>(env: &mut Env<'_, X, C>) {
    if N::COUNT == 1 {
        env.run.changed |= const { N::WATCH.at(X::LINK, false) };
    }
}

impl<L: Node<C, D>, R: Node<C, D>, C: Context, D> Node<C, D> for Else<L, R> {
    pair_node!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if lane.at() < R::START {
            return reacts!(L, lane, data, env);
        }
        let ask = Ask { changed: env.run.changed.get(), force: false, able: false, before: Pos::MAX };
        look_at!(L, env, ask).risen != 0 || reacts!(R, lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        let watch = const { L::WATCH.at(X::LINK, false) };
        let mut changed = env.run.changed.get();
        if lane.at() < R::START {
            let flow = L::walk(lane, data, env, above);
            if flow.result() != Some(false) {
                return flow;
            }
            lane.go(R::START);
            if matches!(flow, Flow::Refused) {
                // All of `L` has been looked at since the last step, but a watched cooldown owes its wake time.
                changed = TIME;
            } else {
                failed::<L, X, C, D>(env);
                if env.run.step(above) {
                    return Flow::Again;
                }
                changed = env.run.changed.get();
            }
        }

        if L::OBSERVES {
            let leaving = lane.leaving();
            let mut target = if leaving < R::START { leaving } else { 0 };
            let before = if target == 0 { Pos::MAX } else { target };
            let risen = look_at!(L, env, Ask { changed, force: false, able: false, before }).risen;
            if risen != 0 && risen < before && env.run.take_move(watch) {
                target = risen;
                if let Some(&mut Some(by)) = env.listener.risen() {
                    env.listener.event(Event::Abort { by, reason: Reason::Rose });
                }
            }
            if target != 0 {
                if !stop::<R, X, C, D>(lane, data, env, target) {
                    env.run.watch |= watch;
                    return Flow::Running;
                }
                lane.go(target);
                // A loop here would save that walk, but would make every other one slower.
                let _ = env.run.step(above);
                return Flow::Again;
            }
        }

        let flow = R::walk(lane, data, env, above | watch);
        match flow {
            Flow::Running => env.run.watch |= watch,
            Flow::Failure => failed::<R, X, C, D>(env),
            _ => {}
        }
        flow
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        let left = look_at!(L, env, ask);
        // The selector will pass through the later children before it looks at them again.
        if R::START >= ask.before || (left.risen != 0 && env.run.moves != 0) {
            return left;
        }
        let right = look_at!(R, env, ask);
        Look { risen: if left.risen == 0 { right.risen } else { left.risen }, able: left.able || right.able }
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if lane.at() < R::START {
            return L::reenters(lane, data, env);
        }
        R::reenters(lane, data, env)
            && !L::look(env, Ask { changed: 0, force: true, able: true, before: Pos::MAX }).able
    }
}
