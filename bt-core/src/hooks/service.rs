use super::Hooks;

/// Work that runs every so often while a node is active. [`#[service]`](macro@crate::service) implements it.
///
/// ```
/// use bt_core::hooks::{Hooks, Service};
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Pulse;
///
/// impl Hooks for Pulse {}
///
/// impl Service<(Option<&mut u8>,)> for Pulse {
///     fn tick(&mut self, (beats,): (Option<&mut u8>,)) {
///         if let Some(beats) = beats {
///             *beats += 1;
///         }
///     }
/// }
///
/// tree! { struct Heart(beats: &mut u8) { #[service(Pulse(beats), every = 1s)] idle } }
///
/// let mut beats = 0;
/// Heart::new().tick(Duration::ZERO, &mut beats);
/// assert_eq!(beats, 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a service that takes these arguments",
    note = "a service type has `#[service]` on its `impl` block",
    note = "pass the arguments of its longest hook, then any further names in the order in which its other hooks have them"
)]
pub trait Service<A>: Hooks {
    /// When its node is entered.
    fn enter(&mut self, _args: A) {}

    /// Each time that it is due.
    fn tick(&mut self, _args: A) {}

    /// When its node is left, in any way.
    fn exit(&mut self, _outcome: crate::Outcome, _args: A) {}
}

pub(crate) mod ops {
    use super::*;
    use crate::{Outcome, hooks::hook_op};

    hook_op!(ServiceEnter[0] service: Service<A>, |service: &'a mut T; args| -> () { service.enter(args) });
    hook_op!(ServiceTick[1] service: Service<A>, |service: &'a mut T; args| -> () { service.tick(args) });
    hook_op!(ServiceExit[2] service: Service<A>, |service: &'a mut T, outcome: Outcome; args| -> () {
        service.exit(outcome, args)
    });
}
