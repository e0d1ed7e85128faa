//! What the active nodes hold.

use super::Blank;
use core::marker::PhantomData;

/// Fills the variants that a tree has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unused {}

/// Finds one variant of the state `D`.
pub trait Lens<D> {
    type Item;
    fn get(data: &D) -> Option<&Self::Item>;
    fn get_mut(data: &mut D) -> Option<&mut Self::Item>;
    fn wrap(item: Self::Item) -> D;
}

macro_rules! slots {
    ($($variant:ident $lens:ident),*) => {
        /// The state of at most one of several exclusive nodes. More than eight types nest.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Slots<$($variant = Unused),*> {
            Empty,
            $($variant($variant)),*
        }

        impl<$($variant),*> Blank for Slots<$($variant),*> {
            const BLANK: Self = Self::Empty;

            #[inline(always)]
            fn vacate(&mut self) {
                *self = Self::Empty;
            }
        }

        slots!(@lenses [$($variant),*] $($variant $lens)*);
    };
    (@lenses $all:tt $($variant:ident $lens:ident)*) => { $(slots!(@lens $all $variant $lens);)* };
    (@lens [$($all:ident),*] $variant:ident $lens:ident) => {
        pub struct $lens;

        impl<$($all),*> Lens<Slots<$($all),*>> for $lens {
            type Item = $variant;

            #[inline(always)]
            fn get(data: &Slots<$($all),*>) -> Option<&$variant> {
                if let Slots::$variant(item) = data { Some(item) } else { None }
            }

            #[inline(always)]
            fn get_mut(data: &mut Slots<$($all),*>) -> Option<&mut $variant> {
                if let Slots::$variant(item) = data { Some(item) } else { None }
            }

            #[inline(always)]
            fn wrap(item: $variant) -> Slots<$($all),*> {
                Slots::$variant(item)
            }
        }
    };
}

slots!(A Slot0, B Slot1, C Slot2, D Slot3, E Slot4, F Slot5, G Slot6, H Slot7);

/// `Inner` within `Outer`.
pub struct Within<Outer, Inner>(PhantomData<(Outer, Inner)>);

impl<D, Outer: Lens<D> + 'static, Inner: Lens<Outer::Item>> Lens<D> for Within<Outer, Inner> {
    type Item = Inner::Item;

    #[inline(always)]
    fn get(data: &D) -> Option<&Self::Item> {
        Inner::get(Outer::get(data)?)
    }

    #[inline(always)]
    fn get_mut(data: &mut D) -> Option<&mut Self::Item> {
        Inner::get_mut(Outer::get_mut(data)?)
    }

    #[inline(always)]
    fn wrap(item: Self::Item) -> D {
        Outer::wrap(Inner::wrap(item))
    }
}

/// What a node with children holds, beside what they hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nest<Own, Below>(pub(crate) Own, pub(crate) Below);

/// How a node with children keeps its own state in `D`.
pub trait Hold<D> {
    type Own;
    type Below;
    fn put(data: &mut D, own: Self::Own);
    fn peek(data: &D) -> Option<(&Self::Own, &Self::Below)>;
    fn open(data: &mut D) -> Option<(&mut Self::Own, &mut Self::Below)>;
    fn clear(data: &mut D);
}

/// The state of a node that holds nothing. Unlike `()`, it can be lent mutably out of thin air.
pub type Nothing = [(); 0];

/// A node that holds nothing shares its parent's slots with its children.
pub struct Stateless;

impl<D> Hold<D> for Stateless {
    type Own = Nothing;
    type Below = D;

    #[inline(always)]
    fn put(_: &mut D, _: Nothing) {}

    #[inline(always)]
    fn peek(data: &D) -> Option<(&Nothing, &D)> {
        Some((&[], data))
    }

    #[inline(always)]
    fn open(data: &mut D) -> Option<(&mut Nothing, &mut D)> {
        Some((&mut [], data))
    }

    #[inline(always)]
    fn clear(_: &mut D) {}
}

/// A node that holds a [`Nest`] in the variant `L`.
pub struct Nested<L>(PhantomData<L>);

impl<D: Blank, Own, Below: Blank, L: Lens<D, Item = Nest<Own, Below>>> Hold<D> for Nested<L> {
    type Own = Own;
    type Below = Below;

    #[inline(always)]
    fn put(data: &mut D, own: Own) {
        *data = L::wrap(Nest(own, Below::BLANK));
    }

    #[inline(always)]
    fn peek(data: &D) -> Option<(&Own, &Below)> {
        let Nest(own, below) = L::get(data)?;
        Some((own, below))
    }

    #[inline(always)]
    fn open(data: &mut D) -> Option<(&mut Own, &mut Below)> {
        let Nest(own, below) = L::get_mut(data)?;
        Some((own, below))
    }

    #[inline(always)]
    fn clear(data: &mut D) {
        data.vacate();
    }
}
