//! The loops: `forever`, `repeat`, `retry` and `repeat_while`.

use super::{Rule, begun};
use crate::Outcome;
use crate::exec::mask::Mask;
use crate::exec::{Context, Env, Eval, Flow, Node, Site, info};
use crate::inspect::NodeKind;
use crate::state::{LaneOf, Nothing, Pos, Store};
use core::marker::PhantomData;

/// What differs from one loop to another.
pub(crate) trait Rounds<C: Context> {
    /// Before each round. If not, the loop succeeds.
    #[inline(always)]
    fn begins<X: Site>(&mut self, _env: &mut Env<'_, X, C>) -> bool {
        true
    }

    /// After each round. If so, the loop gives that round's result.
    fn ends(&mut self, succeeded: bool) -> bool;

    /// Notes whether the round began in this tick, and gives what was noted before.
    fn swap_fresh<X: Site>(&mut self, env: &mut Env<'_, X, C>, fresh: bool) -> bool;
}

/// Runs `N` round after round. A round that began and ended in one tick is followed on the next, so every tick ends.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn rounds<N: Node<C, D>, X: Site, C: Context, D>(
    mut rounds: impl Rounds<C>,
    between: Pos,
    lane: &mut LaneOf<C::Tree>,
    data: &mut D,
    env: &mut Env<'_, X, C>,
    above: Mask,
) -> Flow {
    loop {
        let begins = lane.at() <= between;
        if begins {
            if !rounds.begins(env) {
                return Flow::Success;
            }
            lane.go(N::START);
        }
        let flow = N::walk(lane, data, env, above);
        if matches!(flow, Flow::Again) {
            if begins {
                rounds.swap_fresh(env, true);
            }
            return flow;
        }
        let fresh = rounds.swap_fresh(env, false) | begins;
        let Some(succeeded) = flow.result() else { return flow };
        if rounds.ends(succeeded) {
            return flow;
        }
        lane.go(between);
        if fresh {
            env.run.walk_next_tick();
            return Flow::Running;
        }
        if env.run.step(above) {
            return Flow::Again;
        }
    }
}

/// How many rounds are left, or [`Nothing`] if they are not counted.
pub trait Counter: Sized {
    /// `None` for no rounds at all.
    fn of(rounds: u32) -> Option<Self>;
    /// Counts a round, and says whether it was the last.
    fn count(&mut self) -> bool;
}

impl Counter for Nothing {
    #[inline(always)]
    fn of(_: u32) -> Option<Self> {
        Some([])
    }

    #[inline(always)]
    fn count(&mut self) -> bool {
        false
    }
}

/// The rounds that are left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Laps<Int>(pub(crate) Int);

macro_rules! counters {
    ($($int:ty)*) => {$(
        impl Counter for Laps<$int> {
            #[inline(always)]
            fn of(rounds: u32) -> Option<Self> {
                if rounds == 0 { None } else { Some(Self(rounds as $int)) }
            }

            #[inline(always)]
            fn count(&mut self) -> bool {
                self.0 = self.0.saturating_sub(1);
                self.0 == 0
            }
        }
    )*};
}

counters!(u8 u32);

/// The count, or the condition, of a loop that has none.
pub struct Always;

impl<C: Context> Eval<C, u32> for Always {
    #[inline(always)]
    fn eval(_: crate::exec::Scope<'_, C>) -> Option<u32> {
        Some(u32::MAX)
    }
}

impl<C: Context> Eval<C, bool> for Always {
    #[inline(always)]
    fn eval(_: crate::exec::Scope<'_, C>) -> Option<bool> {
        Some(true)
    }
}

/// A loop of at most `Count` rounds, counted in `Left`, that goes on `While` a condition holds.
pub struct Loop<Left, Count, While>(PhantomData<(Left, Count, While)>);

struct Looping<'a, const ID: u16, Left, While>(&'a mut Left, NodeKind, PhantomData<While>);

impl<const ID: u16, Left: Counter, While: Eval<C, bool>, C: Context> Rounds<C> for Looping<'_, ID, Left, While> {
    #[inline(always)]
    fn begins<X: Site>(&mut self, env: &mut Env<'_, X, C>) -> bool {
        env.test::<While>()
    }

    #[inline(always)]
    fn ends(&mut self, succeeded: bool) -> bool {
        match self.1 {
            NodeKind::Forever => false,
            NodeKind::Retry => succeeded || self.0.count(),
            _ => !succeeded || self.0.count(),
        }
    }

    #[inline(always)]
    fn swap_fresh<X: Site>(&mut self, env: &mut Env<'_, X, C>, fresh: bool) -> bool {
        let flag = const { info::<C::Tree>(ID).flag };
        let was = env.memory.flag(flag);
        if was != fresh {
            env.memory.set_flag(flag, fresh);
        }
        was
    }
}

impl<const ID: u16, Left, Count, While, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Loop<Left, Count, While>
where
    Left: Counter,
    Count: Eval<C, u32>,
    While: Eval<C, bool>,
{
    type Own = Left;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Left, bool> {
        let rounds = env.read::<ID, Count, _>().ok_or(false)?;
        Left::of(rounds).ok_or(const { !matches!(info::<C::Tree>(ID).kind, NodeKind::Retry) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(
        left: &mut Left,
        lane: &mut LaneOf<C::Tree>,
        data: &mut D,
        env: &mut Env<'_, X, C>,
        above: Mask,
    ) -> Flow {
        let looping = Looping::<ID, Left, While>(left, const { info::<C::Tree>(ID).kind }, PhantomData);
        rounds::<N, X, C, D>(looping, const { begun::<C::Tree>(ID) }, lane, data, env, above)
    }

    #[inline(always)]
    fn leave<X: Site>(_: &mut Left, env: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        if matches!(outcome, Outcome::Aborted) {
            env.memory.set_flag(const { info::<C::Tree>(ID).flag }, false);
        }
        outcome
    }
}
