//! The value of a leaf that is an expression.

use super::Engine;
use crate::{IntoStatus, Status, Tree};

/// Whatever is [`IntoStatus`], and `!`. An `impl` of that trait for `!` would conflict with every user's own.
#[diagnostic::on_unimplemented(
    message = "a leaf cannot give `{Self}`",
    label = "this is no status",
    note = "give `Status`, `bool`, `()`, `Option<()>` or `Result<(), E>`, or drop the value: `{{ ..; }}`",
    note = "a task or a subtree ends with its arguments, even if there are none: `MoveTo::new(spot)(body)`, `Patrol()`"
)]
pub trait LeafValue {
    fn status(self) -> Status;
}

#[diagnostic::do_not_recommend]
impl<T: IntoStatus> LeafValue for T {
    #[inline(always)]
    fn status(self) -> Status {
        self.into_status()
    }
}

/// Names a function's return type, which is the one way to name `!` on stable Rust.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

#[diagnostic::do_not_recommend]
impl LeafValue for <fn() -> ! as Returns>::Output {
    fn status(self) -> Status {
        self
    }
}

/// A closure that gives a leaf which is just an upper-case name.
pub struct Bare<G>(pub G);

/// A subtree's name is its constructor. An error should show the tree, and not that function's private field.
pub trait BareTree<T> {
    fn value(self) -> T;
}

impl<T: Tree, F: FnOnce(Engine<T>) -> T, G: Fn() -> F> BareTree<T> for Bare<G> {
    fn value(self) -> T {
        self.0()(Engine::unseeded())
    }
}

/// Any other name stands for itself. rustc tries this second, as it takes a reference.
pub trait BareValue<T> {
    fn value(&self) -> T;
}

impl<T, G: Fn() -> T> BareValue<T> for Bare<G> {
    #[inline(always)]
    fn value(&self) -> T {
        self.0()
    }
}
