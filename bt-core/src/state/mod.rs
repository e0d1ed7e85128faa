//! What a tree stores.
//!
//! Each lane has one number that says where it is ([`Lane`]). What the active nodes hold is in an enum with a variant
//! for each distinct type ([`Slots`]), so it takes the room of the largest branch. Sequences, selectors and guards
//! hold nothing, and so add no depth of types. What outlives a run is in [`Memory`].

mod flag;
mod lane;
mod memory;
mod slots;

pub use flag::{Flag, No, Yes};
pub use lane::{Lane, LaneOf, Place, Pos};
pub use memory::{Here, Lasting, Left, Many, Memory, Path, Right, Store};
pub use slots::*;

/// State that has an empty form.
pub trait Blank: Sized {
    const BLANK: Self;

    /// Makes it blank again. An enum overrides this to write its tag alone, where the constant would zero all of it.
    #[inline(always)]
    fn vacate(&mut self) {
        *self = Self::BLANK;
    }
}

impl Blank for () {
    const BLANK: Self = ();
}

macro_rules! zeros {
    ($($int:ty)*) => {$(
        impl Blank for $int {
            const BLANK: Self = 0;
        }
    )*};
}

zeros!(u8 u16 u32);

impl<T: Blank, const N: usize> Blank for [T; N] {
    const BLANK: Self = [const { T::BLANK }; N];
}

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

impl<L: Blank, R: Blank> Blank for (L, R) {
    const BLANK: Self = (L::BLANK, R::BLANK);
}

/// Declares a wrapper that keeps a tree's private task types out of other modules' sight, and has the standard traits
/// whenever its contents do.
macro_rules! opaque {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        pub struct $name<T: crate::Tree>(pub(crate) $inner, pub(crate) core::marker::PhantomData<fn() -> T>);

        impl<T: crate::Tree> Clone for $name<T> where $inner: Clone {
            fn clone(&self) -> Self {
                Self(self.0.clone(), self.1)
            }
        }

        impl<T: crate::Tree> core::fmt::Debug for $name<T> where $inner: core::fmt::Debug {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<T: crate::Tree> PartialEq for $name<T> where $inner: PartialEq {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T: crate::Tree> Eq for $name<T> where $inner: Eq {}

        impl<T: crate::Tree> core::hash::Hash for $name<T> where $inner: core::hash::Hash {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }
    };
}

pub(crate) use opaque;
