//! The traits that `#[task]`, `#[service]`, `#[decorator]` and `#[composite]` implement.
//!
//! Each is generic over `A`, the call's arguments as a tuple of `Option`s. An argument is `Some` in the hooks that name
//! it in [`Hooks::NAMED`], and is not evaluated for the others.

mod composite;
mod decorator;
mod service;
mod task;

pub use composite::{Composite, Next, Turn};
pub use decorator::Decorator;
pub use service::Service;
pub use task::{Callee, LatentTask, PlainTask, SleepingLatentTask, SleepingTask, Task};

/// Says which hooks a type has, and which arguments each one needs.
///
/// ```
/// use bt_core::hooks::Hooks;
///
/// struct Beep;
///
/// // A service with only `tick`, which needs the second argument.
/// impl Hooks for Beep {
///     const NAMED: [Option<u32>; 4] = [None, Some(0b10), None, None];
/// }
///
/// assert_eq!(Beep::NAMED[1], Some(2));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no hooks",
    note = "put `#[task]`, `#[service]`, `#[decorator]` or `#[composite]` on an `impl {Self}` block"
)]
pub trait Hooks {
    /// For each hook, in its trait's order: a bit for each argument that it needs, or `None` if it is never to be called.
    const NAMED: [Option<u32>; 4] = [Some(u32::MAX); 4];

    #[doc(hidden)]
    const SIGNATURE: Option<crate::check::Signature> = None;
}

/// Does `T` have the hook with this index?
pub(crate) const fn has<T: Hooks>(hook: usize) -> bool {
    T::NAMED[hook].is_some()
}

/// The arguments that `T`'s hook with this index needs.
pub(crate) const fn named<T: Hooks>(hook: usize) -> u32 {
    match T::NAMED[hook] {
        Some(args) => args,
        None => 0,
    }
}

/// Declares an [`Op`](crate::exec::Op) that calls one hook.
macro_rules! hook_op {
    ($op:ident[$index:literal] $family:ident: $bound:path, |$this:ident: $ref:ty $(, $extra:ident: $ty:ty)?; $args:ident| -> $out:ty $body:block) => {
        pub(crate) struct $op<'a, T>(pub(crate) $ref $(, pub(crate) $ty)?);

        impl<T: crate::hooks::Hooks> $op<'_, T> {
            #[allow(dead_code)]
            pub(crate) const EXISTS: bool = crate::hooks::has::<T>($index);
        }

        impl<T: crate::hooks::Hooks, K> crate::exec::Op<T, K> for $op<'_, T> {
            const NAMED: u32 = crate::hooks::named::<T>($index);
            type Out = $out;

            #[inline(always)]
            fn $family<A>(self, $args: A) -> Option<$out>
            where
                T: $bound,
            {
                let Self($this $(, $extra)?) = self;
                Some($body)
            }
        }
    };
}

pub(crate) use hook_op;

pub(crate) mod ops {
    pub(crate) use super::{composite::ops::*, decorator::ops::*, service::ops::*, task::ops::*};
}
