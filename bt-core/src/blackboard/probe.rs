//! What the macros ask about a key's or a callee's type, which has no bounds.

use super::{Blackboard, Board};
use crate::hooks::{Callee, Hooks};
use crate::{check::Argument, check::Signature, exec::Build};
use core::{fmt::Debug, marker::PhantomData, mem::needs_drop};

/// Answers questions about `T`: an inherent item exists where the bounds hold, and hides [`Otherwise`]'s.
pub struct Probe<T: ?Sized>(PhantomData<T>);

/// The answers for a type that lacks the bounds.
pub trait Otherwise<T: ?Sized> {
    const SYNC: bool = false;
    const COMPARES: bool = false;
    const PLAIN: bool = false;
    const DEFAULT: bool = false;
    const STARTS: bool = false;
    const ARGUMENT: Argument = Argument::NoBoard;
    const SIGNATURE: Option<Option<Signature>> = None;

    fn debug(_: &T) -> Option<&dyn Debug> {
        None
    }

    #[inline(always)]
    fn age(_: &mut T, _before: u64, _dt: u64) {}

    #[inline(always)]
    fn dropped(&self) {}
}

impl<T: ?Sized> Otherwise<T> for Probe<T> {}

impl<T> Probe<T> {
    /// For a type that cannot be named.
    #[inline(always)]
    pub fn of(_: T) -> Self {
        Self(PhantomData)
    }
}

impl<T: ?Sized + Sync> Probe<T> {
    /// Rules out `Cell` and `RefCell`.
    pub const SYNC: bool = true;
}

impl<T: ?Sized + PartialEq> Probe<T> {
    /// Rules out atomics and locks, and whatever derives its comparison from them.
    pub const COMPARES: bool = true;
}

impl<T: Clone> Probe<T> {
    /// So does being `Clone` without an `Arc`.
    pub const PLAIN: bool = !needs_drop::<T>();
}

impl<T: Default> Probe<T> {
    pub const DEFAULT: bool = true;
}

impl<T: Callee<Kind: Build<T>>> Probe<T> {
    /// A leaf needs no constructor. Asking a tree for `Default` would look into all that it calls.
    pub const STARTS: bool = true;
}

impl<T: Blackboard> Probe<Board<T>> {
    /// A board under an alias.
    pub const ARGUMENT: Argument = Argument::Unknown;
}

impl<T: Hooks> Probe<T> {
    pub const SIGNATURE: Option<Option<Signature>> = Some(T::SIGNATURE);

    /// Refuses a service's expression that gives one.
    pub fn dropped(&self)
    where
        T: WithoutHooks,
    {
    }
}

#[diagnostic::on_unimplemented(
    message = "this builds a `{Self}` and drops it, so none of its hooks runs",
    label = "add the list of its arguments, even if that is empty: `{Self}::new(..)()`"
)]
pub trait WithoutHooks {}

impl<T: Debug> Probe<T> {
    pub fn debug(value: &T) -> Option<&dyn Debug> {
        Some(value)
    }
}

/// Gives the type of a blackboard's own key, by a hash of its name.
#[diagnostic::on_unimplemented(message = "`{Self}` has no key of this name", label = "unknown key")]
pub trait HasKey<const NAME: u64> {
    type Value;
}

/// Gives the blackboard that is `STEPS` bases up.
pub trait Ancestor<const STEPS: usize> {
    type Board;
}

impl<T: Blackboard> Ancestor<0> for T {
    type Board = T;
}

macro_rules! ancestors {
    ($($steps:literal $fewer:literal),*) => {$(
        impl<T: Blackboard> Ancestor<$steps> for T {
            type Board = <T::Base as Ancestor<$fewer>>::Board;
        }
    )*};
}

ancestors!(1 0, 2 1, 3 2, 4 3, 5 4, 6 5, 7 6, 8 7);

/// Says that two types are one. Naming a private type through it keeps that type out of a public `impl`'s interface.
pub trait Is {
    type Same;
}

impl<T> Is for PhantomData<T> {
    type Same = T;
}

/// A key that `notify = value` can remember and compare.
#[diagnostic::on_unimplemented(
    message = "`notify = value` cannot compare a key of type `{Self}`",
    label = "this key must be `Clone` and `PartialEq`",
    note = "add `#[derive(Clone, PartialEq)]` to its type, or remove `notify = value`"
)]
pub trait Compare: Sized {
    /// NaN does not differ from NaN.
    fn differs(&self, other: &Self) -> bool;
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + PartialEq> Compare for T {
    #[inline]
    #[allow(clippy::eq_op)]
    fn differs(&self, other: &Self) -> bool {
        self != other && (self == self || other == other)
    }

    #[inline]
    fn copy(&self) -> Self {
        self.clone()
    }
}
