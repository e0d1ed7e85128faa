//! `parallel` and `race`, and the lanes that `simple_parallel` shares with them.

use crate::Outcome;
use crate::clock::Ticks;
use crate::exec::mask::{Mask, POLL, Uses};
use crate::exec::{Context, Early, Env, Eval, Flow, Node, Plan, Scope, Shape, Site, start};
use crate::inspect::{Event, NodeRef, Reason};
use crate::state::{Blank, LaneOf, Lens, Pos};
use core::marker::PhantomData;

/// One lane of a parallel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strand<L, D> {
    pub(crate) lane: L,
    pub(crate) data: D,
    pub(crate) marks: u8,
}

/// The lane has finished, or was aborted.
pub(crate) const DONE: u8 = 1;
/// It has had its turn in this tick.
const SERVED: u8 = 2;
/// It has spent this tick's `dt`.
const SPENT: u8 = 4;
/// Its round began in this tick.
pub(super) const FRESH: u8 = 8;
/// It succeeded, and its parallel has yet to count that.
pub(super) const WON: u8 = 16;
/// Its leaf wants every tick.
const BUSY: u8 = 32;

impl<L: Blank, D: Blank> Blank for Strand<L, D> {
    const BLANK: Self = Self { lane: L::BLANK, data: D::BLANK, marks: 0 };
}

/// How many more lanes must succeed, or fail, to decide the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub(crate) wins: u8,
    pub(crate) losses: u8,
}

impl Tally {
    /// `need` of `lanes` must succeed.
    #[inline(always)]
    pub fn need(need: u32, lanes: u8) -> Self {
        match u8::try_from(need) {
            Ok(need) if need <= lanes => Self { wins: need, losses: (lanes - need).saturating_add(1) },
            _ => Self { wins: 1, losses: 0 },
        }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, succeeded: bool) {
        let left = if succeeded { &mut self.wins } else { &mut self.losses };
        *left = left.saturating_sub(1);
    }

    #[inline(always)]
    fn result(self) -> Option<bool> {
        if self.wins == 0 || self.losses == 0 { Some(self.wins == 0) } else { None }
    }
}

/// The first result decides.
pub struct First;

impl<C: Context> Eval<C, Tally> for First {
    #[inline(always)]
    fn eval(_: Scope<'_, C>) -> Option<Tally> {
        Some(Tally { wins: 1, losses: 1 })
    }
}

/// One pass over a parallel's lanes.
pub struct Pass<'a> {
    pub(super) tally: &'a mut Tally,
    pub(super) above: Mask,
    /// A lane has had its turn, so the next one's is a new step.
    stepped: bool,
}

/// Why a pass ends before the last lane.
pub enum Break {
    Again,
    Decided,
}

impl<L, D> Strand<L, D> {
    /// Gives the lane its turn, unless it has had it. Gives its result if it finishes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn serve<X: Site, C: Context>(
        &mut self,
        env: &mut Env<'_, X, C>,
        pass: &mut Pass<'_>,
        walk: impl Walker<C, L, D>,
    ) -> Result<Option<bool>, Break> {
        if self.marks & (DONE | SERVED) != 0 {
            return Ok(None);
        }
        // What a leaf wrote ahead of the walk is for its own lane's step to show.
        if pass.stepped && env.run.early == Early::Nothing && env.run.step(pass.above) {
            return Err(Break::Again);
        }
        pass.stepped = true;
        let unspent = env.run.unspent;
        if self.marks & SPENT != 0 {
            env.run.unspent = Ticks::ZERO;
        }
        env.run.busy = false;
        let flow = walk.walk(self, env, pass.above);
        self.marks &= !BUSY;
        if env.run.unspent != unspent {
            self.marks |= SPENT;
        }
        env.run.unspent = unspent;
        match flow {
            Flow::Again => return Err(Break::Again),
            Flow::Running => self.marks |= SERVED | if env.run.busy { BUSY } else { 0 },
            _ => self.marks |= DONE,
        }
        Ok(flow.result())
    }

    /// Counts this lane's result. If that decides the parallel, what follows goes on with this lane's `dt`.
    #[inline(always)]
    pub(super) fn count<X: Site, C: Context>(
        &self,
        env: &mut Env<'_, X, C>,
        pass: &mut Pass<'_>,
        succeeded: bool,
    ) -> Result<(), Break> {
        pass.tally.count(succeeded);
        if pass.tally.result().is_none() {
            return Ok(());
        }
        if self.marks & SPENT != 0 {
            env.run.unspent = Ticks::ZERO;
        }
        Err(Break::Decided)
    }

    #[inline(always)]
    pub(super) fn rest(&mut self) -> u8 {
        self.marks &= DONE | WON | BUSY;
        (self.marks & BUSY != 0) as u8
    }
}

/// How a lane runs its node.
pub(super) trait Walker<C: Context, L, D> {
    fn walk<X: Site>(self, strand: &mut Strand<L, D>, env: &mut Env<'_, X, C>, above: Mask) -> Flow;
}

/// The part of some lanes, with the state `S`, that needs no parameters.
pub trait LanePlan<T: Shape, S> {
    const RESUMES: bool;
    const ACTIVE: Uses;
    /// The parallel's turn in this tick is over. Gives how many lanes are busy.
    fn rest(state: &mut S) -> u8;
    fn active<X: Site>(state: &S, visit: &mut impl FnMut(NodeRef));
}

/// Some lanes.
pub trait Lanes<C: Context, S>: LanePlan<C::Tree, S> {
    fn serve<X: Site>(state: &mut S, env: &mut Env<'_, X, C>, pass: &mut Pass<'_>) -> Result<(), Break>;
    /// Last lane first. False while a task winds down.
    fn abort<X: Site>(state: &mut S, env: &mut Env<'_, X, C>) -> bool;
    /// Resumes the busy lane, if it is among these.
    fn resume<X: Site>(state: &mut S, env: &mut Env<'_, X, C>) -> Option<bool>;
}

/// A lane that runs `N` once.
pub struct Once<N>(pub(super) PhantomData<N>);

impl<N: Node<C, D>, C: Context, D> Walker<C, LaneOf<C::Tree>, D> for Once<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(self, strand: &mut Strand<LaneOf<C::Tree>, D>, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if strand.lane.at() == 0 {
            strand.lane.go(N::START);
        }
        N::walk(&mut strand.lane, &mut strand.data, env, above)
    }
}

impl<N: Plan<T, D>, T: Shape, D> LanePlan<T, Strand<LaneOf<T>, D>> for Once<N> {
    const RESUMES: bool = N::RESUMES;
    const ACTIVE: Uses = N::ACTIVE;

    #[inline(always)]
    fn rest(strand: &mut Strand<LaneOf<T>, D>) -> u8 {
        strand.rest()
    }

    fn active<X: Site>(strand: &Strand<LaneOf<T>, D>, visit: &mut impl FnMut(NodeRef)) {
        if strand.marks & DONE == 0 {
            N::active::<X>(&strand.lane, &strand.data, visit);
        }
    }
}

impl<N: Node<C, D>, C: Context, D> Lanes<C, Strand<LaneOf<C::Tree>, D>> for Once<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve<X: Site>(
        strand: &mut Strand<LaneOf<C::Tree>, D>,
        env: &mut Env<'_, X, C>,
        pass: &mut Pass<'_>,
    ) -> Result<(), Break> {
        match strand.serve(env, pass, Self(PhantomData))? {
            Some(succeeded) => strand.count(env, pass, succeeded),
            None => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(strand: &mut Strand<LaneOf<C::Tree>, D>, env: &mut Env<'_, X, C>) -> bool {
        let stopped = strand.marks & DONE != 0 || N::abort(&mut strand.lane, &mut strand.data, env);
        if stopped {
            strand.marks |= DONE;
        }
        stopped
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(strand: &mut Strand<LaneOf<C::Tree>, D>, env: &mut Env<'_, X, C>) -> Option<bool> {
        if N::RESUMES && strand.marks & BUSY != 0 {
            Some(N::resume(&mut strand.lane, &mut strand.data, env))
        } else {
            None
        }
    }
}

/// The lanes `L`, and then the lanes `R`.
pub struct Both<L, R>(PhantomData<(L, R)>);

impl<L: LanePlan<T, A>, R: LanePlan<T, B>, T: Shape, A, B> LanePlan<T, (A, B)> for Both<L, R> {
    const RESUMES: bool = L::RESUMES || R::RESUMES;
    const ACTIVE: Uses = L::ACTIVE.or(R::ACTIVE);

    #[inline(always)]
    fn rest(state: &mut (A, B)) -> u8 {
        L::rest(&mut state.0).saturating_add(R::rest(&mut state.1))
    }

    fn active<X: Site>(state: &(A, B), visit: &mut impl FnMut(NodeRef)) {
        L::active::<X>(&state.0, visit);
        R::active::<X>(&state.1, visit);
    }
}

impl<L: Lanes<C, A>, R: Lanes<C, B>, C: Context, A, B> Lanes<C, (A, B)> for Both<L, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve<X: Site>(state: &mut (A, B), env: &mut Env<'_, X, C>, pass: &mut Pass<'_>) -> Result<(), Break> {
        L::serve(&mut state.0, env, pass)?;
        R::serve(&mut state.1, env, pass)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(state: &mut (A, B), env: &mut Env<'_, X, C>) -> bool {
        R::abort(&mut state.1, env) & L::abort(&mut state.0, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(state: &mut (A, B), env: &mut Env<'_, X, C>) -> Option<bool> {
        match L::resume(&mut state.0, env) {
            None => R::resume(&mut state.1, env),
            resumed => resumed,
        }
    }
}

/// A parallel's state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Split<S>(pub(crate) S, pub(crate) Tally);

/// Runs the lanes `N` until the tally that `E` gives has a result, and then aborts the rest. Its state is at `L`.
pub struct Parallel<const ID: u16, E, L, N>(PhantomData<(E, L, N)>);

impl<const ID: u16, E, L, N, T: Shape, D, S> Plan<T, D> for Parallel<ID, E, L, N>
where
    L: Lens<D, Item = Split<S>>,
    N: LanePlan<T, S>,
{
    const START: Pos = start(ID);
    const RESUMES: bool = N::RESUMES;
    const ACTIVE: Uses = N::ACTIVE;

    fn active<X: Site>(_: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef)) {
        if let Some(Split(lanes, _)) = L::get(data) {
            visit(X::node(ID));
            N::active::<X>(lanes, visit);
        }
    }
}

impl<const ID: u16, E, L, N, C: Context, D: Blank, S: Blank> Node<C, D> for Parallel<ID, E, L, N>
where
    E: Eval<C, Tally>,
    L: Lens<D, Item = Split<S>>,
    N: Lanes<C, S>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        if lane.at() == const { start(ID) } {
            lane.go(const { start(ID) + 1 });
            env.trace(ID, Event::Enter);
            if let Some(tally) = env.read::<ID, E, _>() {
                *data = L::wrap(Split(S::BLANK, tally));
            }
        }
        let mut succeeded = false;
        if let Some(Split(lanes, tally)) = L::get_mut(data) {
            if tally.result().is_none() {
                match N::serve(lanes, env, &mut Pass { tally, above, stepped: false }) {
                    Ok(()) => {
                        let busy = N::rest(lanes);
                        env.run.busy = busy != 0;
                        // Only a lone busy leaf is ticked ahead of the walk, and never past a sleeping task, or
                        // under a polled condition, which is due again after its turn.
                        if busy > 1 || busy == 1 && env.run.sleepers.get() | above & POLL != 0 {
                            env.run.walk_next_tick();
                        }
                        return Flow::Running;
                    }
                    Err(Break::Again) => return Flow::Again,
                    Err(Break::Decided) => env.trace_abort(ID, Reason::Decided),
                }
            }
            if !N::abort(lanes, env) {
                env.run.walk_next_tick();
                return Flow::Running;
            }
            succeeded = tally.result() == Some(true);
        }
        data.vacate();
        env.trace_exit(ID, succeeded.into());
        Flow::of(succeeded)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(_: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(Split(lanes, _)) = L::get_mut(data) else { return true };
        if !N::abort(lanes, env) {
            return false;
        }
        data.vacate();
        env.trace_exit(ID, Outcome::Aborted);
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(_: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        let Some(Split(lanes, _)) = L::get_mut(data) else { return false };
        let running = N::resume(lanes, env) == Some(true);
        if running && env.run.fresh & env.run.watch.get() != 0 {
            env.run.early = Early::Runs;
            return false;
        }
        running
    }
}
