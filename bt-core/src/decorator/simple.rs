//! The attributes that act only on entry or on the result.

use super::Rule;
use crate::Outcome;
use crate::exec::{Context, Env, Eval, Node, Site, info};
use crate::inspect::NodeKind;
use crate::state::Nothing;
use core::marker::PhantomData;

/// `invert`, `force_success` and `force_failure`. For any other kind of node, such as `scope`, it changes nothing.
pub struct Rewrite;

impl<const ID: u16, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Rewrite {
    type Own = Nothing;

    #[inline(always)]
    fn enter<X: Site>(_: &mut Env<'_, X, C>) -> Result<Nothing, bool> {
        Ok([])
    }

    #[inline(always)]
    fn leave<X: Site>(_: &mut Nothing, _: &mut Env<'_, X, C>, outcome: Outcome) -> Outcome {
        match const { info::<C::Tree>(ID).kind } {
            NodeKind::Invert => matches!(outcome, Outcome::Failed).into(),
            NodeKind::ForceSuccess => Outcome::Succeeded,
            NodeKind::ForceFailure => Outcome::Failed,
            _ => outcome,
        }
    }
}

/// `chance`: fails unless a draw is below what `E` gives.
pub struct Chance<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, f32>, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Chance<E> {
    type Own = Nothing;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Nothing, bool> {
        let chance = env.read::<ID, E, _>().ok_or(false)?;
        if env.rng.unit() < chance { Ok([]) } else { Err(false) }
    }
}

/// `keep`: `E` makes the variable, unless an earlier run did.
pub struct Keep<E>(PhantomData<E>);

impl<const ID: u16, E: Eval<C, ()>, C: Context, N: Node<C, D>, D> Rule<ID, C, N, D> for Keep<E> {
    type Own = Nothing;

    #[inline(always)]
    fn enter<X: Site>(env: &mut Env<'_, X, C>) -> Result<Nothing, bool> {
        env.read::<ID, E, _>().map(|()| []).ok_or(false)
    }
}
