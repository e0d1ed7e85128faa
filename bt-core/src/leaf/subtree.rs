//! A call of another tree, which behaves as if it were written in place.

use crate::exec::mask::{Mask, Purpose, Uses};
use crate::exec::writes::Writes;
use crate::exec::{
    Ask, Boards, Body, Called, CalledOf, ClockOf, Context, Ctx, Env, Flow, Lend, Look, Node, Op, Plan, Run, Scope,
    Shape, Site, Vars, info, start,
};
use crate::inspect::{Event, NodeRef};
use crate::state::{Blank, LaneOf, Lasting, Lens, Path, Pos, Store, opaque};
use crate::{Clock, Outcome, Rng, Tree};
use core::marker::PhantomData;

type DataOf<T> = <<T as Tree>::Shape as Shape>::Data;
type MemoryOf<T> = <<T as Tree>::Shape as Shape>::Memory;
type RootOf<T> = <<T as Tree>::Shape as Shape>::Root;

opaque! {
    /// A subtree's run state.
    Inside((LaneOf<T::Shape>, DataOf<T>))
}

opaque! {
    /// What outlives a subtree's run.
    Recall(MemoryOf<T>)
}

impl<T: Tree> Blank for Recall<T> {
    const BLANK: Self = Self(Blank::BLANK, PhantomData);
}

impl<T: Tree> Lasting for Recall<T> {
    #[inline]
    fn age(&mut self, before: u64, dt: u64) {
        self.0.age(before, dt);
    }

    #[inline]
    fn succeed(&mut self, old: &Self) {
        self.0.succeed(&old.0);
    }
}

/// Calls the tree `T` with the arguments `E`. Its run state is at `L`, and its memory at `P`.
pub struct Subtree<const ID: u16, T, E, L, P>(PhantomData<(T, E, L, P)>);

/// Something to do with the root of the tree `S`.
trait Visit<S: Shape> {
    type Out;
    fn visit<X: Site, A: Boards>(self, env: &mut Env<'_, X, Ctx<S, A, ()>>) -> Self::Out
    where
        S: Body<A>;
}

macro_rules! visit {
    ($name:ident($($field:ident: $ty:ty),*) -> $out:ty, |$env:ident| $body:expr) => {
        struct $name<'a, S: Shape>($($ty,)* PhantomData<&'a S>);

        impl<S: Shape> Visit<S> for $name<'_, S> {
            type Out = $out;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn visit<X: Site, A: Boards>(self, $env: &mut Env<'_, X, Ctx<S, A, ()>>) -> $out
            where
                S: Body<A>,
            {
                let Self($($field,)* _) = self;
                $body
            }
        }
    };
}

visit!(Walk(state: &'a mut (LaneOf<S>, S::Data), above: Mask) -> Flow, |env| {
    S::Runs::walk(&mut state.0, &mut state.1, env, above)
});
visit!(Abort(state: &'a mut (LaneOf<S>, S::Data)) -> bool, |env| S::Runs::abort(&mut state.0, &mut state.1, env));
visit!(Resume(state: &'a mut (LaneOf<S>, S::Data)) -> bool, |env| S::Runs::resume(&mut state.0, &mut state.1, env));
visit!(Reenters(state: &'a mut (LaneOf<S>, S::Data)) -> bool, |env| S::Runs::reenters(&state.0, &mut state.1, env));
visit!(Reacts(state: &'a mut (LaneOf<S>, S::Data)) -> bool, |env| S::Runs::reacts(&state.0, &mut state.1, env));
visit!(Peek(ask: Ask) -> Look, |env| S::Runs::look(env, ask));

/// Gives a [`Visit`] the callee's environment, once the arguments are there.
struct Descend<'a, X: Site, T: Tree, K: Clock, V> {
    run: &'a mut Run<K::Ticks, X::Word>,
    listener: &'a mut X::Listener,
    rng: &'a mut Rng,
    memory: &'a mut MemoryOf<T>,
    visit: V,
}

impl<X: Site, T: Tree, K: Clock, V: Visit<T::Shape>> Op<T, K> for Descend<'_, X, T, K, V> {
    const NAMED: u32 = u32::MAX;
    type Out = V::Out;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tree<A: Boards>(self, mut args: A) -> Option<V::Out>
    where
        T: Tree<Shape: Body<A, Clock = K>>,
    {
        let Self { run, listener, rng, memory, visit } = self;
        Some(visit.visit::<X, A>(&mut Env { run, listener, rng, memory, args: &mut args, vars: () }))
    }
}

impl<const ID: u16, T: Tree, E, L, P> Subtree<ID, T, E, L, P> {
    const fn lift<S: Shape>(uses: Uses) -> Uses {
        uses.lift(T::Shape::INFO, S::INFO, info::<S>(ID), false)
    }

    /// The arguments are evaluated at every visit, so they draw from a copy of the generator.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn descend<X: Site, C: Context, V: Visit<T::Shape>>(env: &mut Env<'_, X, C>, visit: V) -> Option<V::Out>
    where
        E: Lend<C, T>,
        P: Path<CalledOf<C::Tree>, Item = Recall<T>>,
    {
        let (kept, called) = env.memory.split();
        let memory = &mut P::get(called, const { info::<C::Tree>(ID).slot })?.0;
        let (vars, rng) = (C::Vars::reborrow(&mut env.vars), &mut env.rng.clone());
        let scope = Scope { args: env.args, vars, kept, dt: env.run.unspent, now: env.run.now, rng };
        let (run, listener, rng) = (&mut *env.run, &mut *env.listener, &mut *env.rng);
        E::lend(scope, Descend::<Called<X, ID, T::Shape>, T, ClockOf<C>, V> { run, listener, rng, memory, visit })
    }

    /// The same, for a visit that may write. The callee cannot record a write to a key that it was lent by
    /// reference, so that is done here, if there was one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<X: Site, C: Context, V: Visit<T::Shape>>(env: &mut Env<'_, X, C>, visit: V) -> Option<V::Out>
    where
        E: Lend<C, T>,
        P: Path<CalledOf<C::Tree>, Item = Recall<T>>,
    {
        let lent = const {
            Uses::of_args(C::Tree::INFO, info::<C::Tree>(ID).args, u32::MAX, Purpose::Write).at(X::LINK, true)
        };
        if lent == 0 {
            return Self::descend(env, visit);
        }
        let before = env.run.written.take();
        let out = Self::descend(env, visit);
        if env.run.written & lent != 0 {
            const { &Writes::of_args(info::<C::Tree>(ID).args, u32::MAX, X::LINK) }.record(env.args);
        }
        env.run.written |= before;
        out
    }
}

impl<const ID: u16, T: Tree, E, L, P, S: Shape, D> Plan<S, D> for Subtree<ID, T, E, L, P>
where
    L: Lens<D, Item = Inside<T>>,
    P: Path<CalledOf<S>, Item = Recall<T>>,
{
    const START: Pos = start(ID);
    const READS: Uses = Self::lift::<S>(RootOf::<T>::READS);
    const WATCH: Uses = Self::lift::<S>(RootOf::<T>::WATCH);
    const OBSERVES: bool = RootOf::<T>::OBSERVES;
    const RESUMES: bool = RootOf::<T>::RESUMES;
    const ACTIVE: Uses = Self::lift::<S>(RootOf::<T>::ACTIVE);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(memory: &mut S::Memory, able: bool) {
        if let Some(recall) = P::get(memory.split().1, const { info::<S>(ID).slot }) {
            RootOf::<T>::remember(&mut recall.0, able);
        }
    }

    fn active<X: Site>(_: &LaneOf<S>, data: &D, visit: &mut impl FnMut(NodeRef)) {
        if let Some(Inside((lane, data), _)) = L::get(data) {
            visit(X::node(ID));
            RootOf::<T>::active::<Called<X, ID, T::Shape>>(lane, data, visit);
        }
    }
}

impl<const ID: u16, T: Tree, E, L, P, C: Context, D: Blank> Node<C, D> for Subtree<ID, T, E, L, P>
where
    E: Lend<C, T>,
    L: Lens<D, Item = Inside<T>>,
    P: Path<CalledOf<C::Tree>, Item = Recall<T>>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() == const { start(ID) } {
            lane.go(const { start(ID) + 1 });
            let mut inner = LaneOf::<T::Shape>::BLANK;
            inner.go(RootOf::<T>::START);
            *data = L::wrap(Inside((inner, Blank::BLANK), PhantomData));
            env.trace(ID, Event::Enter);
        }
        let flow = match L::get_mut(data) {
            Some(inside) => Self::run(env, Walk(&mut inside.0, above, PhantomData)).unwrap_or(Flow::Failure),
            None => Flow::Failure,
        };
        if let Some(succeeded) = flow.result() {
            data.vacate();
            env.trace_exit(ID, succeeded.into());
        }
        flow
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(_: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(inside) = L::get_mut(data) else { return true };
        if Self::run(env, Abort(&mut inside.0, PhantomData)) == Some(false) {
            return false;
        }
        data.vacate();
        env.trace_exit(ID, Outcome::Aborted);
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<X: Site>(_: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(inside) = L::get_mut(data) else { return true };
        !matches!(Self::descend(env, Reacts(&mut inside.0, PhantomData)), Some(false))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(_: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(inside) = L::get_mut(data) else { return false };
        matches!(Self::run(env, Resume(&mut inside.0, PhantomData)), Some(true))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look<X: Site>(env: &mut Env<'_, X, C>, ask: Ask) -> Look {
        Self::descend(env, Peek(ask, PhantomData)).unwrap_or(Look::UNABLE).from(const { start(ID) })
    }

    #[inline]
    fn reenters<X: Site>(_: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(inside) = L::get_mut(data) else { return false };
        matches!(Self::descend(env, Reenters(&mut inside.0, PhantomData)), Some(true))
    }
}
