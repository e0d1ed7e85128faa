//! Calls of the user's types: tasks, services, decorators, composites and subtrees.
//!
//! A call's arguments are written out once, in an `impl` of [`Lend`] that is generic over what is to be done with them.
//! Their types are inferred there, and never named.

use super::{Boards, Body, ClockOf, Context, Pack, Scope, Shape};
use crate::check::{Fuel, Levels, Signature};
use crate::clock::Clock;
use crate::hooks::{Composite, Decorator, Hooks, Service, Task};
use crate::inspect::TreeInfo;
use crate::leaf::subtree::{Inside, Recall, Subtree};
use crate::leaf::task::{Running, TaskCall};
use crate::state::{Flag, Lasting, No, Yes};
use crate::{Tree, hooks::Callee};
use core::marker::PhantomData;

/// The arguments of one call of a `T`.
pub trait Lend<C: Context, T> {
    /// Evaluates those that `O` names, and hands them to it.
    fn lend<O: Op<T, ClockOf<C>>>(scope: Scope<'_, C>, op: O) -> Option<O::Out>;
}

/// Something to do with a `T` and its arguments. Each implements the one method that suits its `T`.
pub trait Op<T, K>: Sized {
    /// A bit for each argument that it needs.
    const NAMED: u32;
    type Out;

    fn task<A>(self, _: A) -> Option<Self::Out>
    where
        T: Task<A, K>,
    {
        None
    }

    fn service<A>(self, _: A) -> Option<Self::Out>
    where
        T: Service<A>,
    {
        None
    }

    fn decorator<A>(self, _: A) -> Option<Self::Out>
    where
        T: Decorator<A>,
    {
        None
    }

    fn composite<A>(self, _: A) -> Option<Self::Out>
    where
        T: Composite<A>,
    {
        None
    }

    fn tree<A: Boards>(self, _: A) -> Option<Self::Out>
    where
        T: Tree<Shape: Body<A, Clock = K>>,
    {
        None
    }
}

/// `tree!` cannot tell a task from a subtree by its name, so the callee's kind picks the node and its state.
pub trait Kind<T> {
    const TREE: Option<&'static TreeInfo>;
    type Levels<F: Fuel>: Levels;
    type Latent: Flag;
    type Draws: Flag;
    type Whole: Flag;
    type Memory: Lasting;
    type State<K: Clock>;
    /// `E` builds and lends, `L` finds the state, and `P` the memory.
    type Node<const ID: u16, E, L, P>;
}

/// The kind of a task, by whether its abort can take several ticks and whether it can sleep.
pub struct TaskKind<Latent, Sleeps>(PhantomData<(Latent, Sleeps)>);

/// The kind of a subtree.
pub struct TreeKind;

impl<T, Latent: Flag, Sleeps: Flag> Kind<T> for TaskKind<Latent, Sleeps> {
    const TREE: Option<&'static TreeInfo> = None;
    type Levels<F: Fuel> = ();
    type Latent = Latent;
    type Draws = No;
    type Whole = Yes;
    type Memory = ();
    type State<K: Clock> = Running<T, Sleeps::Doze<K::Ticks>>;
    type Node<const ID: u16, E, L, P> = TaskCall<ID, T, E, L, Latent, Sleeps>;
}

impl<T: Tree> Kind<T> for TreeKind {
    const TREE: Option<&'static TreeInfo> = Some(<T::Shape as Shape>::INFO);
    type Levels<F: Fuel> = F::Into<T::Shape>;
    type Latent = <T::Shape as Shape>::Latent;
    type Draws = <T::Shape as Shape>::Draws;
    type Whole = <T::Shape as Shape>::Whole;
    type Memory = Recall<T>;
    type State<K: Clock> = Inside<T>;
    type Node<const ID: u16, E, L, P> = Subtree<ID, T, E, L, P>;
}

#[diagnostic::do_not_recommend]
impl<T: Tree> Hooks for T {
    const SIGNATURE: Option<Signature> = Some(<T::Shape as Shape>::SIGNATURE);
}

#[diagnostic::do_not_recommend]
impl<T: Tree> Callee for T {
    type Kind = TreeKind;
}

/// Builds a callee that is called without a constructor.
#[diagnostic::on_unimplemented(
    message = "`{T}` is called without being built, and has no `Default`",
    note = "add `#[derive(Default)]` to `{T}`, or build it first: `{T}::new(..)(..)`"
)]
pub trait Build<T> {
    fn build() -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T: Default, Latent, Sleeps> Build<T> for TaskKind<Latent, Sleeps> {
    #[inline(always)]
    fn build() -> Option<T> {
        Some(T::default())
    }
}

/// A subtree's state lives in its caller's.
impl<T> Build<T> for TreeKind {
    #[inline(always)]
    fn build() -> Option<T> {
        None
    }
}

/// Hands the arguments `A` to a callee of this kind.
#[diagnostic::on_unimplemented(
    message = "these are not the arguments that `{T}` takes",
    label = "compare them with its declaration",
    note = "a `Board` parameter takes a board, or an heir's unless the tree hands it whole to a function or a task"
)]
pub trait Call<T, A, K> {
    /// Tells rustc the arguments' types before it meets them, so that they coerce as in any call.
    const ARGS: PhantomData<A> = PhantomData;

    fn call<O: Op<T, K>>(op: O, args: A) -> Option<O::Out>;
}

impl<T: Task<A, K>, A, K, Latent, Sleeps> Call<T, A, K> for TaskKind<Latent, Sleeps> {
    #[inline(always)]
    fn call<O: Op<T, K>>(op: O, args: A) -> Option<O::Out> {
        op.task(args)
    }
}

/// A call's arguments. As the value of a `let`, it keeps the temporaries that they borrow alive.
pub struct Lent<A> {
    pub types: PhantomData<A>,
    pub args: A,
}

macro_rules! kinds {
    ($($kind:ident $hooks:ident $method:ident),*) => {$(
        pub struct $kind;

        impl<T: $hooks<A>, A, K> Call<T, A, K> for $kind {
            #[inline(always)]
            fn call<O: Op<T, K>>(op: O, args: A) -> Option<O::Out> {
                op.$method(args)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Default> Build<T> for $kind {
            #[inline(always)]
            fn build() -> Option<T> {
                Some(T::default())
            }
        }
    )*};
}

kinds!(ServiceKind Service service, DecoratorKind Decorator decorator, CompositeKind Composite composite);

macro_rules! call_trees {
    () => { call_trees!(@one); };
    ($first:ident $($rest:ident)*) => {
        call_trees!(@one $first $($rest)*);
        call_trees!($($rest)*);
    };
    (@one $($arg:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<T: Tree<Shape: Pack<($($arg,)*), Clock = K>>, K, $($arg),*> Call<T, ($(Option<$arg>,)*), K> for TreeKind {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn call<O: Op<T, K>>(op: O, ($($arg,)*): ($(Option<$arg>,)*)) -> Option<O::Out> {
                op.tree(T::Shape::pack(($($arg?,)*)))
            }
        }
    };
}

call_trees!(A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12 A13 A14 A15);
