//! What a node with children holds: the library's own state, or one of the game's values.

use super::LoadError;
use super::stream::{Loaded, Reader, Sink, Time};
use crate::composite::{choose::Choosing, order::Order};
use crate::decorator::control::{Controlling, Stage};
use crate::decorator::{bind::Local, repeat::Laps, time_limit::Limit};
use crate::state::Many;
use serde::de::{Deserialize, SeqAccess};
use serde::ser::Serialize;

#[diagnostic::on_unimplemented(
    message = "the tree holds a `{Self}`, which cannot be saved",
    note = "add `#[derive(serde::Serialize)]` to it"
)]
pub trait SaveHeld {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error>;
}

#[diagnostic::on_unimplemented(
    message = "the tree holds a `{Self}`, which cannot be loaded",
    note = "add `#[derive(serde::Deserialize)]` to it"
)]
pub trait LoadHeld<'de>: Sized {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error>;
}

/// A service, or the value that a pattern binds its names in.
impl<T: Serialize> SaveHeld for T {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.value(self)
    }
}

impl<'de, T: Deserialize<'de>> LoadHeld<'de> for T {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        input.value()
    }
}

/// Says by a number whether there is a value. JSON could not tell `Some(None)` or `Some(())` from `None`.
pub fn save_optional<S: Sink>(value: Option<&impl Serialize>, out: &mut S) -> Result<(), S::Error> {
    out.number(value.is_some())?;
    value.map_or(Ok(()), |value| out.value(value))
}

pub fn load_optional<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    input: &mut Reader<A>,
) -> Loaded<Option<T>, A::Error> {
    (input.case(2)? == 1).then(|| input.value()).transpose()
}

impl<T: Serialize> SaveHeld for Local<T> {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        save_optional(self.0.as_ref(), out)
    }
}

impl<'de, T: Deserialize<'de>> LoadHeld<'de> for Local<T> {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        load_optional(input).map(Self)
    }
}

macro_rules! laps {
    ($($int:ty)*) => {$(
        impl SaveHeld for Laps<$int> {
            fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
                out.number(self.0)
            }
        }

        /// A count that was tuned down may be stored in fewer bytes than the rounds that were left.
        impl<'de> LoadHeld<'de> for Laps<$int> {
            fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
                input.such(|left| Some(Self(left.try_into().unwrap_or(<$int>::MAX))))
            }
        }
    )*};
}

laps!(u8 u32);

impl<Stamp: Time> SaveHeld for Limit<Stamp> {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        let (case, time) = match *self {
            Self::Given(time) => (0_u8, Some(time)),
            Self::Ends(time) => (1, Some(time)),
            Self::Endless => (2, None),
            Self::Over => (3, None),
        };
        out.number(case)?;
        time.map_or(Ok(()), |time| out.number(time.number()))
    }
}

impl<'de, Stamp: Time> LoadHeld<'de> for Limit<Stamp> {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        Ok(match input.case(4)? {
            0 => Self::Given(input.time()?),
            1 => Self::Ends(input.time()?),
            2 => Self::Endless,
            _ => Self::Over,
        })
    }
}

impl<const N: usize> SaveHeld for Order<N> {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.number(self.tried)?;
        out.bytes(&self.children.0)
    }
}

impl<'de, const N: usize> LoadHeld<'de> for Order<N> {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        let (tried, children): (u8, [u8; N]) = (input.number()?, input.bytes()?);
        let complete = (0..N).all(|child| children.iter().any(|&listed| usize::from(listed) == child));
        if !complete || usize::from(tried) > N {
            return Err(LoadError::damaged("an order does not list each child once"));
        }
        Ok(Self { children: Many(children), tried })
    }
}

impl<T: Serialize, const BYTES: usize> SaveHeld for Choosing<T, BYTES> {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.value(&self.0)?;
        out.bytes(&self.1.0)
    }
}

impl<'de, T: Deserialize<'de>, const BYTES: usize> LoadHeld<'de> for Choosing<T, BYTES> {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        Ok(Self(input.value()?, Many(input.bytes()?)))
    }
}

impl<T: Serialize> SaveHeld for Controlling<T> {
    fn save_held<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.value(&self.0)?;
        out.number(match self.1 {
            Stage::New => 0_u8,
            Stage::Waiting => 1,
            Stage::Served => 2,
            Stage::Succeeding => 3,
            Stage::Failing => 4,
        })
    }
}

impl<'de, T: Deserialize<'de>> LoadHeld<'de> for Controlling<T> {
    fn load_held<A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Self, A::Error> {
        let decorator = input.value()?;
        let stage = match input.case(5)? {
            0 => Stage::New,
            1 => Stage::Waiting,
            2 => Stage::Served,
            3 => Stage::Succeeding,
            _ => Stage::Failing,
        };
        Ok(Self(decorator, stage))
    }
}
