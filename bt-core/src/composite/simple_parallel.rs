//! `simple_parallel`.

use super::parallel::{Both, Break, DONE, FRESH, LanePlan, Lanes, Once, Pass, Strand, WON, Walker};
use crate::decorator::repeat::{Rounds, rounds};
use crate::exec::mask::{Mask, Uses};
use crate::exec::{Context, Env, Flow, Node, Plan, Shape, Site};
use crate::inspect::NodeRef;
use crate::state::{LaneOf, Pos};
use core::marker::PhantomData;

/// The background lane's place between two rounds.
const BETWEEN: Pos = 1;

/// The lanes of a `simple_parallel`. If it is `DELAYED`, the background's round ends before the result is given.
pub struct Escorted<Main, Background, const DELAYED: bool>(PhantomData<(Main, Background)>);

type State<T, A, B> = (Strand<LaneOf<T>, A>, Strand<LaneOf<T>, B>);

/// Runs `N` over and over, whatever it gives, until the round that is the `last`.
struct Background<N> {
    last: bool,
    node: PhantomData<N>,
}

struct Escort<'a> {
    last: bool,
    marks: &'a mut u8,
}

impl<C: Context> Rounds<C> for Escort<'_> {
    #[inline(always)]
    fn ends(&mut self, _: bool) -> bool {
        self.last
    }

    #[inline(always)]
    fn swap_fresh<X: Site>(&mut self, _: &mut Env<'_, X, C>, fresh: bool) -> bool {
        let was = *self.marks & FRESH != 0;
        *self.marks = if fresh { *self.marks | FRESH } else { *self.marks & !FRESH };
        was
    }
}

impl<N: Node<C, D>, C: Context, D> Walker<C, LaneOf<C::Tree>, D> for Background<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(self, strand: &mut Strand<LaneOf<C::Tree>, D>, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        let Strand { lane, data, marks } = strand;
        rounds::<N, X, C, D>(Escort { last: self.last, marks }, BETWEEN, lane, data, env, above)
    }
}

impl<M: Plan<T, A>, N: Plan<T, B>, const DELAYED: bool, T: Shape, A, B> LanePlan<T, State<T, A, B>>
    for Escorted<M, N, DELAYED>
{
    const RESUMES: bool = M::RESUMES || N::RESUMES;
    const ACTIVE: Uses = M::ACTIVE.or(N::ACTIVE);

    #[inline(always)]
    fn rest(state: &mut State<T, A, B>) -> u8 {
        <Both<Once<M>, Once<N>> as LanePlan<T, _>>::rest(state)
    }

    fn active<X: Site>(state: &State<T, A, B>, visit: &mut impl FnMut(NodeRef)) {
        <Both<Once<M>, Once<N>> as LanePlan<T, _>>::active::<X>(state, visit);
    }
}

impl<M: Node<C, A>, N: Node<C, B>, const DELAYED: bool, C: Context, A, B> Lanes<C, State<C::Tree, A, B>>
    for Escorted<M, N, DELAYED>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve<X: Site>(
        (main, background): &mut State<C::Tree, A, B>,
        env: &mut Env<'_, X, C>,
        pass: &mut Pass<'_>,
    ) -> Result<(), Break> {
        if let Some(succeeded) = main.serve(env, pass, Once::<M>(PhantomData))? {
            let at = background.lane.at();
            let owes_a_round = at > BETWEEN || (at == 0 && succeeded);
            if !(DELAYED && owes_a_round) {
                return main.count(env, pass, succeeded);
            }
            main.marks |= if succeeded { WON } else { 0 };
        }
        let last = DELAYED && main.marks & DONE != 0;
        match background.serve(env, pass, Background::<N> { last, node: PhantomData })? {
            Some(_) => background.count(env, pass, main.marks & WON != 0),
            None => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(state: &mut State<C::Tree, A, B>, env: &mut Env<'_, X, C>) -> bool {
        Both::<Once<M>, Once<N>>::abort(state, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(state: &mut State<C::Tree, A, B>, env: &mut Env<'_, X, C>) -> Option<bool> {
        Both::<Once<M>, Once<N>>::resume(state, env)
    }
}
