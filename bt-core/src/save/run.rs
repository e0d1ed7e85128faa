//! The run state: lanes, and what the active nodes hold.
//!
//! A variant is loaded only if it is the one that the lane's place calls for, so place and state always agree.

use super::LoadError;
use super::held::{LoadHeld, SaveHeld};
use super::spot::Spot;
use super::stream::{Load, Loaded, Reader, Save, Sink, Time};
use crate::Tree;
use crate::clock::Packed;
use crate::composite::parallel::{DONE, Split, Strand, Tally};
use crate::exec::Shape;
use crate::leaf::doze::Doze;
use crate::leaf::{subtree::Inside, task::Running};
use crate::state::{Blank, Lane, Nest, Place, Pos, Slots, Unused};
use core::{marker::PhantomData, ops::Range};
use serde::de::{Deserialize, SeqAccess};
use serde::ser::Serialize;

const MISPLACED: &str = "a position does not fit the tree";
const MISMATCHED: &str = "a node's state does not fit the position";

/// Numbers the variants of nested [`Slots`] in one run, from 1. Zero is the empty one.
pub trait Variants {
    const COUNT: u16 = 1;

    fn variant(&self) -> u16 {
        Self::COUNT
    }
}

impl Variants for () {
    const COUNT: u16 = 0;
}

impl Variants for Unused {
    const COUNT: u16 = 0;
}

impl<const BYTES: usize> Variants for Packed<BYTES> {}
impl<T, Z> Variants for Running<T, Z> {}
impl<T: Tree> Variants for Inside<T> {}
impl<Own, Below> Variants for Nest<Own, Below> {}
impl<S> Variants for Split<S> {}

fn save_data<S: Sink>(data: &(impl Variants + Save), out: &mut S) -> Result<(), S::Error> {
    out.number(data.variant())?;
    data.save(out)
}

/// Loads the state that `nodes` share.
fn load_data<'de, D: Blank + Load<'de>, A: SeqAccess<'de>>(
    input: &mut Reader<A>,
    spot: &Spot,
    nodes: Range<u16>,
) -> Loaded<D, A::Error> {
    match (input.number::<u16>()?, spot.holder(nodes)) {
        (0, None | Some((_, false))) => Ok(D::BLANK),
        (variant, Some((mut holder, _))) if variant == holder.variant => D::load(input, &mut holder),
        _ => Err(LoadError::damaged(MISMATCHED)),
    }
}

pub fn save_lane<P: Place, L: Place, S: Sink>(
    lane: &Lane<P, L>,
    data: &(impl Variants + Save),
    out: &mut S,
) -> Result<(), S::Error> {
    out.number(lane.at())?;
    out.number(lane.leaving())?;
    save_data(data, out)
}

/// Loads a lane that runs the branch at `spot`. One that is `done` keeps its last place, and holds nothing.
pub fn load_lane<'de, P: Place, L: Place, D: Blank + Load<'de>, A: SeqAccess<'de>>(
    input: &mut Reader<A>,
    spot: Spot,
    done: bool,
) -> Loaded<(Lane<P, L>, D), A::Error> {
    let (at, leaving, mut lane): (Pos, Pos, _) = (input.number()?, input.number()?, Lane::<P, L>::BLANK);
    lane.go(at);
    lane.leave_for(leaving);
    if !(spot.has(at) && spot.has(leaving)) || lane.leaving() != leaving {
        return Err(LoadError::damaged(MISPLACED));
    }
    Ok((lane, load_data(input, &Spot { at: if done { 0 } else { at }, ..spot }, spot.branch())?))
}

macro_rules! slots {
    ($($variant:ident)*) => {
        #[allow(unused_assignments)]
        impl<$($variant: Variants),*> Variants for Slots<$($variant),*> {
            const COUNT: u16 = 0 $(+ $variant::COUNT)*;

            fn variant(&self) -> u16 {
                let mut before = 0;
                $(
                    if let Self::$variant(item) = self {
                        return before + item.variant();
                    }
                    before += $variant::COUNT;
                )*
                0
            }
        }

        impl<$($variant: Save),*> Save for Slots<$($variant),*> {
            fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
                match self {
                    Self::Empty => Ok(()),
                    $(Self::$variant(item) => item.save(out),)*
                }
            }
        }

        impl<'de, $($variant: Variants + Load<'de>),*> Load<'de> for Slots<$($variant),*> {
            fn load<S: SeqAccess<'de>>(input: &mut Reader<S>, spot: &mut Spot) -> Loaded<Self, S::Error> {
                $(
                    if spot.variant <= $variant::COUNT {
                        return $variant::load(input, spot).map(Self::$variant);
                    }
                    spot.variant -= $variant::COUNT;
                )*
                Err(LoadError::damaged(MISMATCHED))
            }
        }
    };
}

slots!(A B C D E F G H);

impl Save for Unused {
    fn save<S: Sink>(&self, _: &mut S) -> Result<(), S::Error> {
        match *self {}
    }
}

impl<'de> Load<'de> for Unused {
    fn load<A: SeqAccess<'de>>(_: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        Err(LoadError::damaged(MISMATCHED))
    }
}

/// A `wait`'s deadline.
impl<const BYTES: usize> Save for Packed<BYTES>
where
    Self: Time,
{
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.number(self.number())
    }
}

impl<'de, const BYTES: usize> Load<'de> for Packed<BYTES>
where
    Self: Time,
{
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        input.time()
    }
}

/// A task's sleep. It is saved for a task that cannot sleep too, so that learning to does not change the format.
pub trait Sleep: Sized {
    fn numbers(&self) -> Doze<u64>;
    fn from_numbers(doze: Doze<u64>) -> Option<Self>;
}

impl Sleep for () {
    fn numbers(&self) -> Doze<u64> {
        Doze::Awake
    }

    fn from_numbers(_: Doze<u64>) -> Option<()> {
        Some(())
    }
}

impl<Stamp: Time> Sleep for Doze<Stamp> {
    fn numbers(&self) -> Doze<u64> {
        match *self {
            Self::Awake => Doze::Awake,
            Self::Asleep => Doze::Asleep,
            Self::Until(time) => Doze::Until(time.number()),
        }
    }

    fn from_numbers(doze: Doze<u64>) -> Option<Self> {
        match doze {
            Doze::Awake => Some(Self::Awake),
            Doze::Asleep => Some(Self::Asleep),
            Doze::Until(time) => Stamp::from_number(time).map(Self::Until),
        }
    }
}

impl<T: Serialize, Z: Sleep> Save for Running<T, Z> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.value(&self.0)?;
        match self.1.numbers() {
            Doze::Awake => out.number(0_u8),
            Doze::Asleep => out.number(1_u8),
            Doze::Until(time) => out.number(2_u8).and_then(|()| out.number(time)),
        }
    }
}

impl<'de, T: Deserialize<'de>, Z: Sleep> Load<'de> for Running<T, Z> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        let task = input.value()?;
        let doze = match input.case(3)? {
            0 => Doze::Awake,
            1 => Doze::Asleep,
            _ => Doze::Until(input.number()?),
        };
        Ok(Self(task, Z::from_numbers(doze).ok_or(LoadError::damaged("a task's wake time is out of range"))?))
    }
}

impl<T: Tree<Shape: Shape<Data: Variants + Save>>> Save for Inside<T> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        save_lane(&self.0.0, &self.0.1, out)
    }
}

impl<'de, T: Tree<Shape: Shape<Data: Load<'de>>>> Load<'de> for Inside<T> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        Ok(Self(load_lane(input, Spot::root(T::INFO), false)?, PhantomData))
    }
}

impl<Own: SaveHeld, Below: Variants + Save> Save for Nest<Own, Below> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        self.0.save_held(out)?;
        save_data(&self.1, out)
    }
}

impl<'de, Own: LoadHeld<'de>, Below: Blank + Load<'de>> Load<'de> for Nest<Own, Below> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        Ok(Self(Own::load_held(input)?, load_data(input, spot, spot.descendants())?))
    }
}

impl<Lanes: Save> Save for Split<Lanes> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.bytes(&[self.1.wins, self.1.losses])?;
        self.0.save(out)
    }
}

impl<'de, Lanes: Load<'de>> Load<'de> for Split<Lanes> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        if !spot.is_innermost() {
            return Err(LoadError::damaged(MISPLACED));
        }
        let [wins, losses] = input.bytes()?;
        Ok(Self(Lanes::load(input, &mut Spot { node: spot.descendants().start, ..*spot })?, Tally { wins, losses }))
    }
}

impl<P: Place, L: Place, D: Variants + Save> Save for Strand<Lane<P, L>, D> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.number(self.marks)?;
        save_lane(&self.lane, &self.data, out)
    }
}

/// Moves `spot` on to the next lane.
impl<'de, P: Place, L: Place, D: Blank + Load<'de>> Load<'de> for Strand<Lane<P, L>, D> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        let marks: u8 = input.number()?;
        let (lane, data) = load_lane(input, *spot, marks & DONE != 0)?;
        spot.node = spot.branch().end;
        Ok(Self { lane, data, marks })
    }
}
