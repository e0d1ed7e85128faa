//! The macros of `bt-core`. Depend on that crate, which re-exports them.

mod blackboard;
mod cfg;
mod errors;
mod generics;
mod hooks;
mod paths;
#[cfg(test)]
mod shuffled;
mod spot;
mod tokens;
mod tree;

use hooks::Family;
use proc_macro::TokenStream;

/// Makes each field of a struct a typed, observable key. See the trait of the same name.
#[proc_macro_derive(Blackboard, attributes(blackboard))]
pub fn derive_blackboard(input: TokenStream) -> TokenStream {
    blackboard::expand(input.into()).into()
}

/// Declares a behaviour tree as a plain struct. The manual's language reference lists every node.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { hungry: bool }
///
/// tree! {
///     struct Cat(bb: &mut Board<Memory>, meals: &mut u32) {
///         selector {
///             #[when(bb.hungry, abort = lower_priority)]
///             sequence { *meals += 1, bb.hungry = false },
///             wait(3600s),
///         }
///     }
/// }
///
/// let (mut cat, mut bb, mut meals) = (Cat::new(), Board::new(Memory::default()), 0);
/// assert_eq!(cat.tick(Duration::ZERO, &mut bb, &mut meals), Status::Running);
/// bb.set(Memory::HUNGRY, true);
/// assert_eq!(cat.tick(Duration::ZERO, &mut bb, &mut meals), Status::Success);
/// assert_eq!(meals, 1);
/// ```
#[proc_macro]
pub fn tree(input: TokenStream) -> TokenStream {
    tree::expand(input.into()).into()
}

/// Makes a type a leaf with state, by the hooks in this `impl` block: `start`, `tick`, `abort` and `finish`.
///
/// Every hook is optional, and names just the arguments that it needs. A call passes the longest hook's list, then any
/// further names in the order in which they appear. Without `tick`, the task succeeds after `start`, unless that gives
/// `Running` or there is an `abort` hook: then it runs until it is aborted.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Walk(u32);
///
/// #[task]
/// impl Walk {
///     fn new(steps: u32) -> Self {
///         Self(steps)
///     }
///
///     fn tick(&mut self, x: &mut u32) -> Status {
///         *x += 1;
///         self.0 -= 1;
///         if self.0 == 0 { Status::Success } else { Status::Running }
///     }
/// }
///
/// tree! { struct Stroll(x: &mut u32) { Walk::new(2)(x) } }
///
/// let (mut stroll, mut x) = (Stroll::new(), 0);
/// assert_eq!(stroll.tick(Duration::ZERO, &mut x), Status::Running);
/// assert_eq!(stroll.tick(Duration::ZERO, &mut x), Status::Success);
/// ```
#[proc_macro_attribute]
pub fn task(options: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(Family::Task, options.into(), item.into()).into()
}

/// Makes a type a service, by the hooks in this `impl` block: `enter`, `tick` and `exit`. They take arguments as a
/// task's do.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Lamp;
///
/// #[service]
/// impl Lamp {
///     fn enter(&mut self, lit: &mut bool) { *lit = true }
///     fn exit(&mut self, lit: &mut bool) { *lit = false }
/// }
///
/// tree! { struct Reader(lit: &mut bool) { #[service(Lamp(lit), every = 1s)] wait(5s) } }
///
/// let (mut reader, mut lit) = (Reader::new(), false);
/// reader.tick(Duration::ZERO, &mut lit);
/// assert!(lit);
/// reader.stop_now(&mut lit);
/// assert!(!lit);
/// ```
#[proc_macro_attribute]
pub fn service(options: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(Family::Service, options.into(), item.into()).into()
}

/// Makes a type a decorator, by the hooks in this `impl` block: `check`, `enter`, `tick` and `exit`. They take
/// arguments as a task's do. The last three may give a `Status`, which ends the node or changes its result.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Below(u8);
///
/// #[decorator]
/// impl Below {
///     fn check(&self, level: u8) -> bool { level < self.0 }
/// }
///
/// tree! { struct Pump(level: u8) { #[decorator(Below(10)(level), abort = self)] idle } }
///
/// let mut pump = Pump::new();
/// assert_eq!(pump.tick(Duration::ZERO, 9), Status::Running);
/// assert_eq!(pump.tick(Duration::ZERO, 10), Status::Failure);
/// ```
#[proc_macro_attribute]
pub fn decorator(options: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(Family::Decorator, options.into(), item.into()).into()
}

/// Makes a type a composite, by the `next` hook in this `impl` block, which picks a child or a result.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Rotate;
///
/// #[composite]
/// impl Rotate {
///     fn next(&mut self, turn: Turn, calls: &mut usize) -> Next {
///         match turn.last {
///             Some((_, succeeded)) => succeeded.into(),
///             None => { *calls += 1; Next::Child((*calls - 1) % turn.children) }
///         }
///     }
/// }
///
/// tree! { struct Moody() { #[keep(calls: usize = 0)] Rotate(&mut calls) { true, false } } }
///
/// let mut moody = Moody::new();
/// assert_eq!(moody.tick(Duration::ZERO), Status::Success);
/// assert_eq!(moody.tick(Duration::ZERO), Status::Failure);
/// ```
#[proc_macro_attribute]
pub fn composite(options: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(Family::Composite, options.into(), item.into()).into()
}
