use super::Hooks;
use crate::{Outcome, Status};

/// A user's decorator. [`#[decorator]`](macro@crate::decorator) implements it.
///
/// With `check` alone it is a condition, and observers reach through it. With any other hook it controls its node, and
/// ends their reach.
///
/// ```
/// use bt_core::hooks::{Decorator, Hooks};
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Even;
///
/// impl Hooks for Even {
///     const NAMED: [Option<u32>; 4] = [Some(1), None, None, None];
/// }
///
/// impl Decorator<(Option<u8>,)> for Even {
///     fn check(&self, (number,): (Option<u8>,)) -> bool {
///         number.is_some_and(|number| number % 2 == 0)
///     }
/// }
///
/// tree! { struct Sieve(number: u8) { #[decorator(Even(number))] true } }
///
/// assert_eq!(Sieve::new().tick(Duration::ZERO, 3), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a decorator that takes these arguments",
    note = "a decorator type has `#[decorator]` on its `impl` block",
    note = "pass the arguments of its longest hook, then any further names in the order in which its other hooks have them"
)]
pub trait Decorator<A>: Hooks {
    /// The condition. It is asked of a value that was just built, so it cannot depend on what the other hooks did.
    fn check(&self, _args: A) -> bool {
        true
    }

    /// Before the child is entered. A result ends the node without entering it.
    fn enter(&mut self, _args: A) -> Status {
        Status::Running
    }

    /// Once in each tick, before the child. A result aborts the child and ends the node.
    fn tick(&mut self, _args: A) -> Status {
        Status::Running
    }

    /// When the node is left, in any way. A result replaces the node's, unless it was aborted.
    fn exit(&mut self, _outcome: Outcome, _args: A) -> Status {
        Status::Running
    }
}

pub(crate) mod ops {
    use super::*;
    use crate::hooks::hook_op;

    hook_op!(Check[0] decorator: Decorator<A>, |decorator: &'a T; args| -> bool { decorator.check(args) });
    hook_op!(ControlEnter[1] decorator: Decorator<A>, |decorator: &'a mut T; args| -> Status { decorator.enter(args) });
    hook_op!(ControlTick[2] decorator: Decorator<A>, |decorator: &'a mut T; args| -> Status { decorator.tick(args) });
    hook_op!(ControlExit[3] decorator: Decorator<A>, |decorator: &'a mut T, outcome: Outcome; args| -> Status {
        decorator.exit(outcome, args)
    });
}
