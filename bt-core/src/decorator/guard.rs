//! Guards, and their observer aborts.

use crate::Outcome;
use crate::composite::frame::{framed_abort, framed_active};
use crate::exec::mask::{Mask, Purpose, Uses};
use crate::exec::{Ask, Context, Env, Eval, Flow, Look, Node, Plan, Shape, Site, info, look_at, reacts, start, stop};
use crate::inspect::{AbortMode, Event, Listener, NodeRef, Reason};
use crate::state::{LaneOf, Pos, Store};
use core::marker::PhantomData;

/// The part of a guard's condition that needs no parameters.
pub trait TestPlan<const ID: u16, T: Shape> {
    /// What can change it.
    const READS: Uses = Uses::of(T::INFO, info::<T>(ID).reads, Purpose::Read);
    /// Whether it remembers its keys' values. The guard's second flag says that they are current.
    const COMPARES: bool = false;
    /// Whether entering uses up what made it hold, so that each time that it holds is a rise, and it never falls.
    const CONSUMES: bool = false;
}

/// A guard's condition.
pub trait Test<const ID: u16, C: Context>: TestPlan<ID, C::Tree> {
    fn holds<X: Site>(env: &mut Env<'_, X, C>) -> bool;

    /// An observer's look found it false.
    #[inline(always)]
    fn await_rise<X: Site>(_env: &mut Env<'_, X, C>) {}

    /// Has a key another value than it had at `note`?
    #[inline(always)]
    fn differs<X: Site>(_env: &mut Env<'_, X, C>) -> bool {
        false
    }

    #[inline(always)]
    fn note<X: Site>(_env: &mut Env<'_, X, C>) {}
}

/// `when`, or `on` if it `CONSUMES`.
pub struct When<E, const CONSUMES: bool = false>(PhantomData<E>);

impl<const ID: u16, E, const CONSUMES: bool, T: Shape> TestPlan<ID, T> for When<E, CONSUMES> {
    const CONSUMES: bool = CONSUMES;
}

impl<const ID: u16, E: Eval<C, bool>, const CONSUMES: bool, C: Context> Test<ID, C> for When<E, CONSUMES> {
    #[inline(always)]
    fn holds<X: Site>(env: &mut Env<'_, X, C>) -> bool {
        env.test::<E>()
    }
}

/// The condition `G` with `notify = value`. `V` compares the values as a `bool`, and notes them as a `()`.
pub struct OnValue<G, V>(PhantomData<(G, V)>);

impl<const ID: u16, G: TestPlan<ID, T>, V, T: Shape> TestPlan<ID, T> for OnValue<G, V> {
    const READS: Uses = G::READS;
    const COMPARES: bool = true;
}

impl<const ID: u16, G: Test<ID, C>, V: Eval<C, bool> + Eval<C, ()>, C: Context> Test<ID, C> for OnValue<G, V> {
    #[inline(always)]
    fn holds<X: Site>(env: &mut Env<'_, X, C>) -> bool {
        G::holds(env)
    }

    #[inline(always)]
    fn differs<X: Site>(env: &mut Env<'_, X, C>) -> bool {
        env.memory.flag(const { info::<C::Tree>(ID).flag + 1 }) && env.test::<V>()
    }

    #[inline(always)]
    fn note<X: Site>(env: &mut Env<'_, X, C>) {
        <V as Eval<C, ()>>::eval(env.scope());
        env.memory.set_flag(const { info::<C::Tree>(ID).flag + 1 }, true);
    }
}

/// The child `N` under the condition `G`. If it pre-empts, its first flag says whether it could start when last seen.
pub struct Guard<const ID: u16, G, N>(PhantomData<(G, N)>);

const fn mode<T: Shape>(id: u16) -> AbortMode {
    info::<T>(id).abort
}

impl<const ID: u16, G, N> Guard<ID, G, N> {
    /// Notes what this guard alone saw, and forgets its keys' values.
    #[inline(always)]
    fn saw<T: Shape>(memory: &mut T::Memory, able: bool)
    where
        G: TestPlan<ID, T>,
    {
        if const { mode::<T>(ID).aborts_lower() && !G::CONSUMES } {
            memory.set_flag(const { info::<T>(ID).flag }, able);
        }
        if G::COMPARES {
            memory.set_flag(const { info::<T>(ID).flag + 1 }, false);
        }
    }
}

impl<const ID: u16, G: TestPlan<ID, T>, N: Plan<T, D>, T: Shape, D> Plan<T, D> for Guard<ID, G, N> {
    const START: Pos = start(ID);
    const READS: Uses = G::READS.or(N::READS);
    const WATCH: Uses = if mode::<T>(ID).aborts_lower() {
        G::READS.or(N::READS).or(N::WATCH)
    } else {
        G::READS.or(N::WATCH).only_if(N::OBSERVES)
    };
    const OBSERVES: bool = mode::<T>(ID).aborts_lower() || N::OBSERVES;
    const RESUMES: bool = N::RESUMES;
    const ACTIVE: Uses = N::ACTIVE.or(G::READS.only_if(mode::<T>(ID).aborts_self()));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut T::Memory, able: bool) {
        Self::saw::<T>(memory, able);
        if N::OBSERVES {
            N::remember(memory, able);
        }
    }

    framed_active!();
}

impl<const ID: u16, G: Test<ID, C>, N: Node<C, D>, C: Context, D> Node<C, D> for Guard<ID, G, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        let reads = const { G::READS.only_if(mode::<C::Tree>(ID).aborts_self()).at(X::LINK, false) };
        // What follows this guard's own abort.
        let (restart, fail) = const { (start(ID), start(ID) + 1) };

        if const { mode::<C::Tree>(ID).aborts_self() } && lane.at() != const { start(ID) } {
            let mut then = lane.leaving();
            if then != restart && then != fail && env.run.changed & reads != 0 {
                if !G::holds(env) {
                    if !G::CONSUMES {
                        env.trace_abort(ID, Reason::Fell);
                        then = fail;
                    }
                } else if !(G::CONSUMES || G::differs(env)) {
                    N::rebind(lane, data, env);
                } else if !G::CONSUMES && N::reenters(lane, data, env) {
                    G::note(env);
                    N::rebind(lane, data, env);
                } else if env.run.take_move(reads) {
                    env.trace_abort(ID, Reason::Changed);
                    then = restart;
                }
            }
            if then == restart || then == fail {
                if !stop::<N, X, C, D>(lane, data, env, then) {
                    return Flow::Running;
                }
                <Self as Plan<C::Tree, D>>::remember(env.memory, false);
                if then == fail {
                    env.trace_exit(ID, Outcome::Failed);
                    return Flow::Failure;
                }
                env.trace_exit(ID, Outcome::Aborted);
                lane.go(restart);
                if env.run.step(above) {
                    return Flow::Again;
                }
            }
        }

        if lane.at() == const { start(ID) } {
            if !G::holds(env) {
                <Self as Plan<C::Tree, D>>::remember(env.memory, false);
                env.trace(ID, Event::Refuse);
                return Flow::Refused;
            }
            Self::saw::<C::Tree>(env.memory, true);
            G::note(env);
            lane.go(N::START);
            env.trace(ID, Event::Enter);
        }

        let flow = N::walk(lane, data, env, above | reads);
        match flow {
            Flow::Running => env.run.watch |= reads,
            Flow::Refused => Self::saw::<C::Tree>(env.memory, false),
            _ => {}
        }
        if let Some(succeeded) = flow.result() {
            env.trace_exit(ID, succeeded.into());
        }
        flow
    }

    framed_abort!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let reads = const { G::READS.only_if(mode::<C::Tree>(ID).aborts_self()).at(X::LINK, false) };
        if env.run.changed & reads != 0 {
            if G::CONSUMES || !G::holds(env) || G::differs(env) {
                return true;
            }
            N::rebind(lane, data, env);
        }
        reacts!(N, lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        N::resume(lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        if !G::holds(env) {
            G::await_rise(env);
            <Self as Plan<C::Tree, D>>::remember(env.memory, false);
            return Look::UNABLE;
        }
        let preempts = const { mode::<C::Tree>(ID).aborts_lower() };
        let force = ask.force || ask.changed & const { G::READS.at(X::LINK, false) } != 0;
        let below = look_at!(N, env, Ask { force, able: ask.able || preempts, ..ask });
        if preempts {
            let was_able = !G::CONSUMES && env.memory.flag(const { info::<C::Tree>(ID).flag });
            if below.able && (!was_able || G::differs(env)) {
                // The rise is not noted, so it stands until the selector can act on it.
                if let (true, Some(risen)) = (X::Listener::ON, env.listener.risen()) {
                    *risen = Some(X::node(ID));
                }
                return Look { risen: const { start(ID) }, able: true };
            }
            if !below.able {
                Self::saw::<C::Tree>(env.memory, false);
            } else if G::COMPARES && !env.memory.flag(const { info::<C::Tree>(ID).flag + 1 }) {
                G::note(env);
            }
        }
        below.from(const { start(ID) })
    }

    #[inline]
    fn reenters<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        G::holds(env) && N::reenters(lane, data, env)
    }
}
