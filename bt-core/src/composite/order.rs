//! `random`, `shuffle` and `utility`: each child at most once, in an order of their own.

use super::choose::Policy;
use crate::exec::{Context, Env, Eval, Site};
use crate::hooks::{Next, Turn};
use crate::state::Many;
use core::marker::PhantomData;

/// The children's indices. The first `tried` have been entered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Order<const N: usize> {
    pub(crate) children: Many<u8, N>,
    pub(crate) tried: u8,
}

impl<const N: usize> Order<N> {
    #[inline]
    fn new() -> Self {
        Self { children: Many(core::array::from_fn(|child| child as u8)), tried: 0 }
    }

    #[inline]
    fn rest(&self) -> &[u8] {
        self.children.0.get(self.tried.into()..).unwrap_or(&[])
    }

    /// Takes the child at this index among the rest.
    #[inline]
    fn take(&mut self, index: usize) -> Option<Next> {
        let (first, later) = self.children.0.get_mut(self.tried.into()..)?.split_first_mut()?;
        if let Some(picked) = later.get_mut(index.wrapping_sub(1)) {
            core::mem::swap(first, picked);
        }
        self.tried = self.tried.saturating_add(1);
        Some(Next::Child((*first).into()))
    }
}

/// Draws by the weights that `E` gives. If a child fails, draws among the rest, unless it is to `GIVE_UP`.
pub struct Random<E, const N: usize, const GIVE_UP: bool>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, [f32; N]>, const N: usize, const GIVE_UP: bool, C: Context> Policy<ID, C>
    for Random<E, N, GIVE_UP>
{
    type Own = Order<N>;

    #[inline]
    fn enter<X: Site>(_: &mut Env<'_, X, C>) -> Option<Order<N>> {
        Some(Order::new())
    }

    #[inline]
    fn next<X: Site>(order: &mut Order<N>, env: &mut Env<'_, X, C>, turn: Turn) -> Next {
        match turn.last {
            Some((_, succeeded)) if succeeded || GIVE_UP => return succeeded.into(),
            _ => {}
        }
        let Some(weights) = env.read::<ID, E, _>() else { return Next::Failure };
        // A NaN or negative weight is zero, and no sum overflows.
        let weight = |&child: &u8| match weights.get(usize::from(child)) {
            Some(&weight) if weight > 0.0 => weight.min(f32::MAX / 256.0),
            _ => 0.0,
        };
        let mut left = env.rng.unit() * order.rest().iter().map(weight).sum::<f32>();
        let mut drawn = None;
        for (index, weight) in order.rest().iter().map(weight).enumerate() {
            // Rounding can leave a little over, which goes to the last child that can be drawn.
            if weight > 0.0 && left >= 0.0 {
                drawn = Some(index);
            }
            left -= weight;
        }
        drawn.and_then(|index| order.take(index)).unwrap_or(Next::Failure)
    }
}

/// A sequence, in an order drawn on entry.
pub struct Shuffle<const N: usize>;

impl<const ID: u16, const N: usize, C: Context> Policy<ID, C> for Shuffle<N> {
    type Own = Order<N>;

    #[inline]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Option<Order<N>> {
        let mut order = Order::new();
        for left in (2..=N as u32).rev() {
            order.take(env.rng.below(left) as usize);
        }
        order.tried = 0;
        Some(order)
    }

    #[inline]
    fn next<X: Site>(order: &mut Order<N>, _: &mut Env<'_, X, C>, turn: Turn) -> Next {
        if let Some((_, false)) = turn.last { Next::Failure } else { order.take(0).unwrap_or(Next::Success) }
    }
}

/// A selector, from the highest of the scores that `E` gives on entry down to the lowest, and then the NaNs.
pub struct Utility<E, const N: usize>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, [f32; N]>, const N: usize, C: Context> Policy<ID, C> for Utility<E, N> {
    type Own = Order<N>;

    #[inline]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Option<Order<N>> {
        let (scores, mut order) = (env.read::<ID, E, _>()?, Order::new());
        // Counting who comes first has no branches to mispredict, and keeps ties in order.
        let beats = |one: f32, other: f32| (one > other) | (other.is_nan() & !one.is_nan());
        for (child, &score) in scores.iter().enumerate() {
            let ahead = |&(index, &other): &(usize, &f32)| {
                if index < child { !beats(score, other) } else { beats(other, score) }
            };
            if let Some(place) = order.children.0.get_mut(scores.iter().enumerate().filter(ahead).count()) {
                *place = child as u8;
            }
        }
        Some(order)
    }

    #[inline]
    fn next<X: Site>(order: &mut Order<N>, _: &mut Env<'_, X, C>, turn: Turn) -> Next {
        if let Some((_, true)) = turn.last { Next::Success } else { order.take(0).unwrap_or(Next::Failure) }
    }
}
