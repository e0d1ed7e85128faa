//! Where a crowd keeps its agents.

use crate::state::Blank;

/// Where a [`Crowd`](super::Crowd) keeps its agents: [`Fixed`], or with the `alloc` feature, on the heap.
///
/// ```
/// use bt_core::crowd::{Crowd, Fixed, Storage};
/// use bt_core::prelude::*;
///
/// tree! { struct Sheep() { idle } }
///
/// fn count(flock: &Crowd<Sheep, (), impl Storage>) -> usize {
///     flock.len()
/// }
///
/// assert_eq!(count(&Crowd::<_, _, Fixed<8>>::fixed()), 0);
/// ```
pub trait Storage {
    #[doc(hidden)]
    type Column<X: Blank>: Column<X>;
}

/// One value for each agent.
pub trait Column<X>: Blank + AsRef<[X]> + AsMut<[X]> {
    /// Makes room for `len` values, if it can.
    fn grow(&mut self, len: usize) -> bool;
}

/// Room for `N` agents, inside the crowd itself.
///
/// ```
/// use bt_core::{Crowd, crowd::Fixed, prelude::*};
///
/// tree! { struct Sheep(_name: char) { idle } }
///
/// const FLOCK: Crowd<Sheep, (char,), Fixed<8>> = Crowd::fixed();
/// assert!(FLOCK.is_empty());
/// ```
#[derive(Debug)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Storage for Fixed<N> {
    type Column<X: Blank> = [X; N];
}

impl<X: Blank, const N: usize> Column<X> for [X; N] {
    fn grow(&mut self, len: usize) -> bool {
        len <= N
    }
}

/// Room for any number of agents. It needs the `alloc` feature.
///
/// ```
/// use bt_core::{Crowd, crowd::Heap, prelude::*};
///
/// tree! { struct Sheep(_name: char) { idle } }
///
/// # #[cfg(feature = "alloc")] {
/// let mut flock = Crowd::<_, _, Heap>::new();
/// for name in 'a'..='z' {
///     flock.add(Sheep::new(), (name,));
/// }
/// assert_eq!(flock.len(), 26);
/// # }
/// ```
#[derive(Debug)]
pub struct Heap;

#[cfg(feature = "alloc")]
mod heap {
    use super::{Blank, Column, Heap, Storage};
    use alloc::vec::Vec;

    impl Storage for Heap {
        type Column<X: Blank> = Vec<X>;
    }

    impl<X> Blank for Vec<X> {
        const BLANK: Self = Vec::new();
    }

    impl<X: Blank> Column<X> for Vec<X> {
        fn grow(&mut self, len: usize) -> bool {
            self.resize_with(len, || X::BLANK);
            true
        }
    }
}

/// So that it can be a crowd's default. Nothing makes such a crowd.
#[cfg(not(feature = "alloc"))]
impl Storage for Heap {
    type Column<X: Blank> = [X; 0];
}
