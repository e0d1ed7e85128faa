use super::Hooks;

/// A user's composite. [`#[composite]`](macro@crate::composite) implements it.
///
/// The library runs the chosen child, and aborts it when the composite is aborted. A child is entered at most once in
/// a tick. Choosing it again makes it wait for the next, so every tick ends.
///
/// ```
/// use bt_core::hooks::{Composite, Hooks};
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Last;
///
/// impl Hooks for Last {}
///
/// impl Composite<()> for Last {
///     fn next(&mut self, turn: Turn, (): ()) -> Next {
///         turn.last.map_or(Next::Child(turn.children - 1), |(_, succeeded)| succeeded.into())
///     }
/// }
///
/// tree! { struct Picky() { Last { false, true } } }
///
/// assert_eq!(Picky::new().tick(Duration::ZERO), Status::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a composite that takes these arguments",
    note = "a composite type has `#[composite]` on its `impl` block"
)]
pub trait Composite<A>: Hooks {
    /// On entry, and each time that a child finishes.
    fn next(&mut self, turn: Turn, args: A) -> Next;
}

/// Where a composite stands. Its `next` hook gets it by naming a parameter of this type. See [`Composite`].
///
/// ```
/// use bt_core::prelude::*;
///
/// // Runs every child, whatever their results.
/// fn each(turn: Turn) -> Next {
///     let child = turn.last.map_or(0, |(finished, _)| finished + 1);
///     if child < turn.children { Next::Child(child) } else { Next::Success }
/// }
///
/// assert_eq!(each(Turn { children: 2, last: Some((0, false)) }), Next::Child(1));
/// assert_eq!(each(Turn { children: 2, last: Some((1, false)) }), Next::Success);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// How many children it has.
    pub children: usize,
    /// The child that has just finished, and whether it succeeded. `None` on entry.
    pub last: Option<(usize, bool)>,
}

/// What a composite does next. See [`Composite`].
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Pick(usize);
///
/// #[composite]
/// impl Pick {
///     fn next(&mut self, turn: Turn) -> Next {
///         turn.last.map_or(Next::Child(self.0), |(_, succeeded)| succeeded.into())
///     }
/// }
///
/// tree! { struct Menu(choice: usize) { Pick(choice)() { false, true } } }
///
/// assert_eq!(Menu::new().tick(Duration::ZERO, 1), Status::Success);
/// assert_eq!(Menu::new().tick(Duration::ZERO, 2), Status::Failure);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Run this child. The composite fails if there is none.
    Child(usize),
    /// Succeed.
    Success,
    /// Fail.
    Failure,
}

impl From<bool> for Next {
    #[inline(always)]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

pub(crate) mod ops {
    use super::*;
    use crate::hooks::hook_op;

    hook_op!(Choose[0] composite: Composite<A>, |composite: &'a mut T, turn: Turn; args| -> Next {
        composite.next(turn, args)
    });
}
