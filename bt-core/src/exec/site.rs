//! Where a tree runs: as the root, or called from some node.

use super::mask::{MAX_BOARDS, Mask, Placing};
use super::word::Word;
use super::{Shape, Watched};
use crate::inspect::{KeySet, Link, Listener, NodeRef, TreeInfo};
use core::marker::PhantomData;

/// A tree's place in its root. Nodes are compiled once for each, so that their key masks are constants.
pub trait Site {
    type Listener: Listener;
    type Word: Word;
    const LINK: &'static Link;
    const ROOT: &'static TreeInfo;
    /// Sets its nodes' indices apart from those at other sites, more often than not.
    const SALT: u16;
    const PLACINGS: [Placing; MAX_BOARDS] = Placing::all_at(Self::LINK);

    // rustc goes through a whole tree's table for each function that names it, so nodes name it only through these.

    #[inline(always)]
    fn node(id: u16) -> NodeRef {
        NodeRef { link: Self::LINK, id }
    }

    #[inline(always)]
    fn keys(mask: Mask) -> KeySet {
        KeySet { root: Self::ROOT, mask }
    }
}

/// The tree `T` as the root.
pub struct Root<T, L>(PhantomData<(T, L)>);

impl<T: Shape, L: Listener> Site for Root<T, L> {
    type Listener = L;
    type Word = <T::Watched as Watched>::Word;
    const LINK: &'static Link = &Link { tree: T::INFO, caller: None };
    const ROOT: &'static TreeInfo = T::INFO;
    const SALT: u16 = 0;
}

/// The tree `T`, called by the node `ID` at `X`.
pub struct Called<X, const ID: u16, T>(PhantomData<(X, T)>);

impl<X: Site, const ID: u16, T: Shape> Site for Called<X, ID, T> {
    type Listener = X::Listener;
    type Word = X::Word;
    const LINK: &'static Link = &Link { tree: T::INFO, caller: Some(NodeRef { link: X::LINK, id: ID }) };
    const ROOT: &'static TreeInfo = X::ROOT;
    const SALT: u16 = X::SALT.wrapping_add(ID).wrapping_mul(29).wrapping_add(41);
}
