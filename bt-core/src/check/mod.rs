//! What turns a mistake in a tree into one clear compile error. None of it is for users, but errors name it.
//!
//! The output of `tree!` names a callee, a board or a key's type in many places, and rustc would object in each. So it
//! names them through [`Checked`], whose constant holds the check. If that fails, rustc reports it once, takes the type
//! for unknown, and keeps quiet about all that depends on it.

mod leaf;
mod message;
mod nesting;
mod signature;

pub use crate::blackboard::inbox::Mailbox;
pub use crate::blackboard::probe::{Compare, Probe, WithoutHooks};
pub use crate::engine::{Engine, Seedless};
pub use crate::exec::value::{Condition, Count, Fallible, Number};
pub use crate::exec::{Call, TaskKind};
pub use crate::state::{No, Yes};
pub use leaf::{Bare, BareTree, BareValue, LeafValue};
pub use message::Message;
pub use nesting::{Below, Fuel, Full, Levels, MAX_LEVELS, Measured, Nests, deepest};
pub use signature::{Argument, CallSite, Family, Parameter, Signature};

use crate::{Clock, IntoStatus, Progress, Timer};
use core::marker::PhantomData;

/// `T`, if the constant can be evaluated.
pub type Checked<T, const CHECK: usize> = <PhantomData<T> as Passes<CHECK>>::Type;

pub trait Passes<const CHECK: usize> {
    type Type;
}

impl<T, const CHECK: usize> Passes<CHECK> for PhantomData<T> {
    type Type = T;
}

/// The type in a function's result.
pub trait Gives {
    type Type: ?Sized;
}

impl<T: ?Sized> Gives for fn(&'static ()) -> PhantomData<T> {
    type Type = T;
}

#[diagnostic::on_unimplemented(
    message = "a pattern that binds names keeps a copy of its key, and `{Self}` is not `Clone`",
    label = "this key cannot be copied",
    note = "add `#[derive(Clone)]` to its type, or bind no name and read the key in the branch"
)]
pub trait Bindable {
    fn check(&self) {}
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Bindable for T {}

#[diagnostic::on_unimplemented(
    message = "a cooldown's `key` is a `Timer<{K}>`, not `{Self}`",
    label = "this is no timer"
)]
pub trait TimerKey<K> {
    fn check(&self) {}
}

#[diagnostic::do_not_recommend]
impl<K: Clock> TimerKey<K> for Timer<K> {}

#[diagnostic::on_unimplemented(
    message = "a tree borrows its parameters or copies them, and `{Self}` is not `Copy`",
    label = "write `&` or `&mut` before this"
)]
pub trait Lendable {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Copy> Lendable for T {
    #[inline(always)]
    fn copy(&self) -> T {
        *self
    }
}

/// What a hook gives, as a [`Progress`].
#[diagnostic::on_unimplemented(
    message = "a task's hook cannot give `{Self}`",
    label = "this is no status",
    note = "give `Status`, `bool`, `()`, `Option<()>`, `Result<(), E>`, or `Progress` to sleep"
)]
pub trait IntoProgress<K> {
    fn into_progress(self) -> Progress<K>;
}

#[diagnostic::do_not_recommend]
impl<T: IntoStatus, K> IntoProgress<K> for T {
    #[inline(always)]
    fn into_progress(self) -> Progress<K> {
        self.into_status().into()
    }
}

#[diagnostic::do_not_recommend]
impl<K> IntoProgress<K> for Progress<K> {
    #[inline(always)]
    fn into_progress(self) -> Self {
        self
    }
}
