//! Parameters that are lent to a tree more than once, as a crowd or a slot does.
//!
//! Some may be owned, and the rest are references or `Copy` values in a tuple. Each is put in the form that the header
//! has for it.

use super::{Boards, Body, Pack, Shape};
use crate::Tree;

/// A `&mut` parameter.
pub struct ByMut;
/// A `&` parameter.
pub struct ByRef;
/// A `Copy` parameter.
pub struct ByValue;

/// A value that is owned.
pub struct Owned<'a, T>(&'a mut T);
/// A value that is given as the header has it.
pub struct Given<'a, T>(&'a mut T);

/// Puts `Item` in this form.
pub trait Form<Item> {
    type Param;
    fn lend(item: Item) -> Self::Param;
}

macro_rules! forms {
    ($($form:ident[$($bound:tt)*] $item:ty => $param:ty, |$value:ident| $lent:expr;)*) => {$(
        impl<'a, T: $($bound)*> Form<$item> for $form {
            type Param = $param;

            #[inline(always)]
            fn lend(item: $item) -> $param {
                let $value = item.0;
                $lent
            }
        }
    )*};
}

forms! {
    ByMut[Sized] Owned<'a, T> => &'a mut T, |value| value;
    ByRef[Sized] Owned<'a, T> => &'a T, |value| value;
    ByValue[Copy] Owned<'a, T> => T, |value| *value;
    ByMut[?Sized] Given<'a, &mut T> => &'a mut T, |value| value;
    ByRef[?Sized] Given<'a, &mut T> => &'a T, |value| value;
    ByRef[?Sized] Given<'a, &T> => &'a T, |value| value;
    ByValue[Copy] Given<'a, T> => T, |value| *value;
}

/// Puts a list, `(first, (second, ()))`, in these forms.
pub trait Forms<List> {
    type Params;
    fn lend(list: List) -> Self::Params;
}

/// A borrowed tuple, as the front of a list.
pub trait Front<Rest> {
    const LEN: usize;
    type Owned;
    type Given;
    fn owned(self, rest: Rest) -> Self::Owned;
    fn given(self, rest: Rest) -> Self::Given;
}

macro_rules! list {
    ($rest:tt) => { $rest };
    ($rest:tt, [$($first:tt)*] $($later:tt)*) => { ($($first)*, list!($rest $($later)*)) };
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($item:ident $form:ident $($rest:ident)*) => {
        tuples!(@one $item $form $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($item:ident $form:ident)*) => {
        #[allow(non_snake_case, clippy::unused_unit)]
        impl<$($item, $form: Form<$item>),*> Forms<list!(() $(, [$item])*)> for ($($form,)*) {
            type Params = ($($form::Param,)*);

            #[inline(always)]
            fn lend(list!(() $(, [$item])*): list!(() $(, [$item])*)) -> Self::Params {
                ($($form::lend($item),)*)
            }
        }

        #[allow(non_snake_case, clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        impl<'a, Rest, $($item),*> Front<Rest> for &'a mut ($($item,)*) {
            const LEN: usize = <[&str]>::len(&[$(stringify!($item)),*]);
            type Owned = list!(Rest $(, [Owned<'a, $item>])*);
            type Given = list!(Rest $(, [Given<'a, $item>])*);

            #[inline(always)]
            fn owned(self, rest: Rest) -> Self::Owned {
                let ($($item,)*) = self;
                list!(rest $(, [Owned($item)])*)
            }

            #[inline(always)]
            fn given(self, rest: Rest) -> Self::Given {
                let ($($item,)*) = self;
                list!(rest $(, [Given($item)])*)
            }
        }
    };
}

tuples!(I0 F0 I1 F1 I2 F2 I3 F3 I4 F4 I5 F5 I6 F6 I7 F7 I8 F8 I9 F9 I10 F10 I11 F11 I12 F12 I13 F13 I14 F14 I15 F15);

/// Something to do with a tree's packed parameters.
pub trait WithArgs<T: Tree> {
    type Out;
    /// The first `owned` parameters are an agent's own.
    fn call<A: Boards>(self, args: A, owned: usize) -> Self::Out
    where
        T::Shape: Body<A>;
}

/// A tuple of owned values and a tuple of given ones, which together are the parameters of the tree `T`.
#[diagnostic::on_unimplemented(
    message = "these are not the parameters of `{T}`",
    note = "an agent is a tuple that owns the header's first parameters: `(board, body)`",
    note = "the rest are lent in a tuple, as the header has them: `(&level,)`, or `()` if there are none"
)]
pub trait Params<T: Tree> {
    fn with<W: WithArgs<T>>(self, action: W) -> W::Out;
}

#[diagnostic::do_not_recommend]
impl<'a, T: Tree, O, G, List, P> Params<T> for (&'a mut O, &'a mut G)
where
    &'a mut G: Front<()>,
    &'a mut O: Front<<&'a mut G as Front<()>>::Given, Owned = List>,
    <T::Shape as Shape>::Forms: Forms<List, Params = P>,
    T::Shape: Pack<P>,
{
    #[inline(always)]
    fn with<W: WithArgs<T>>(self, action: W) -> W::Out {
        let params = <T::Shape as Shape>::Forms::lend(self.0.owned(self.1.given(())));
        action.call(T::Shape::pack(params), <&mut O as Front<<&mut G as Front<()>>::Given>>::LEN)
    }
}

/// Declares a [`WithArgs`].
macro_rules! with_args {
    ($(#[$inline:meta])? $name:ident<$life:lifetime, $tree:ident>($($field:ident: $ty:ty),*) -> $out:ty, |$args:pat_param, $owned:pat_param| $body:expr) => {
        struct $name<$life, $tree: crate::Tree>($($ty),*);

        impl<$life, $tree: crate::Tree> crate::exec::params::WithArgs<$tree> for $name<$life, $tree> {
            type Out = $out;

            $(#[$inline])?
            fn call<A: crate::exec::Boards>(self, $args: A, $owned: usize) -> $out
            where
                $tree::Shape: crate::exec::Body<A>,
            {
                let Self($($field),*) = self;
                $body
            }
        }
    };
}

pub(crate) use with_args;
