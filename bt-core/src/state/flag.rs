//! Booleans at the type level, so that a tree stores nothing for what it does not use.

use super::{Blank, Place};
use crate::Rng;
use crate::blackboard::view::Whole;
use crate::clock::Ticks;
use crate::leaf::doze::{Doze, Dozing};

/// True.
#[derive(Debug)]
pub struct Yes;

/// False.
#[derive(Debug)]
pub struct No;

/// [`Yes`] or [`No`]. Each associated type is storage, or nothing.
pub trait Flag: Whole + 'static {
    const ON: bool;
    /// 1 or 0 generators. An array, because a `const fn` can fill one of either length.
    type Rng: AsRef<[Rng]> + AsMut<[Rng]>;
    const UNSEEDED: Self::Rng;
    type Or<Other: Flag>: Flag;
    type Place<P: Place>: Place;
    type Doze<W: Ticks>: Dozing<W> + Blank;
}

impl Flag for Yes {
    const ON: bool = true;
    type Rng = [Rng; 1];
    const UNSEEDED: Self::Rng = [Rng::seeded(0)];
    type Or<Other: Flag> = Yes;
    type Place<P: Place> = P;
    type Doze<W: Ticks> = Doze<W::Stamp>;
}

impl Flag for No {
    const ON: bool = false;
    type Rng = [Rng; 0];
    const UNSEEDED: Self::Rng = [];
    type Or<Other: Flag> = Other;
    type Place<P: Place> = ();
    type Doze<W: Ticks> = ();
}
