//! How deeply a tree is nested, with its subtrees.
//!
//! Trees may call each other in a circle, so each step into a subtree uses up some type-level [`Fuel`].

use crate::exec::{Kind, Shape};
use crate::hooks::Callee;
use core::marker::PhantomData;

/// The most that rustc's default recursion limit leaves room for. `tree!` knows the same number.
pub const MAX_LEVELS: usize = 100;

pub trait Levels {
    const LEVELS: usize;
}

/// A task.
impl Levels for () {
    const LEVELS: usize = 0;
}

/// A tree's levels, as far as the fuel `F` reaches.
pub trait Nests<F> {
    const LEVELS: usize;
}

pub struct Measured<S, F>(PhantomData<(S, F)>);

impl<S: Nests<F>, F> Levels for Measured<S, F> {
    const LEVELS: usize = S::LEVELS;
}

/// The levels of the callee `T`. Its caller cannot name them itself, as the callee's shape is private.
pub struct Below<T, F>(PhantomData<(T, F)>);

impl<T: Callee, F: Fuel> Below<T, F> {
    /// With the levels that are `above` its call. A task nests nothing, and adds none.
    pub const fn with(above: usize) -> usize {
        match <<T::Kind as Kind<T>>::Levels<F> as Levels>::LEVELS {
            0 => 0,
            levels => above + levels,
        }
    }
}

pub trait Fuel {
    /// The levels of a subtree.
    type Into<S: Shape>: Levels;
}

pub struct Empty;

impl Fuel for Empty {
    type Into<S: Shape> = Self;
}

impl Levels for Empty {
    const LEVELS: usize = MAX_LEVELS;
}

pub struct More<F>(PhantomData<F>);

impl<F: Fuel> Fuel for More<F> {
    type Into<S: Shape> = S::Levels<F>;
}

type Five<F> = More<More<More<More<More<F>>>>>;

/// More than the longest chain of subtrees within [`MAX_LEVELS`].
pub type Full = Five<Five<Five<Five<Five<Empty>>>>>;

pub const fn deepest(mut levels: &[usize]) -> usize {
    let mut most = 0;
    while let [first, rest @ ..] = levels {
        (most, levels) = (if *first > most { *first } else { most }, rest);
    }
    most
}
