//! What outlives a run, and the pairs and arrays that group it.

use super::held::{load_optional, save_optional};
use super::spot::Spot;
use super::stream::{Load, Loaded, Reader, Save, Sink, ticks};
use crate::Tree;
use crate::clock::Ticks;
use crate::exec::Shape;
use crate::leaf::subtree::Recall;
use crate::state::{Blank, Many, Memory};
use core::marker::PhantomData;
use serde::de::{Deserialize, SeqAccess};
use serde::ser::Serialize;

impl<W: Ticks, const F: usize, const T: usize, Kept: Save, Called: Save> Save for Memory<W, F, T, Kept, Called> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        out.bytes(&self.flags.0)?;
        self.timers.0.iter().try_for_each(|&timer| out.number(W::unpack(timer).widen()))?;
        self.kept.save(out)?;
        self.called.save(out)
    }
}

impl<'de, W: Ticks, const F: usize, const T: usize, Kept: Load<'de>, Called: Load<'de>> Load<'de>
    for Memory<W, F, T, Kept, Called>
{
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        let (flags, mut timers) = (Many(input.bytes()?), Many([W::BLANK; T]));
        for timer in &mut timers.0 {
            *timer = input.such(ticks::<W>)?.pack();
        }
        Ok(Self { flags, timers, kept: Kept::load(input, spot)?, called: Called::load(input, spot)? })
    }
}

impl<T: Tree<Shape: Shape<Memory: Save>>> Save for Recall<T> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        self.0.save(out)
    }
}

impl<'de, T: Tree<Shape: Shape<Memory: Load<'de>>>> Load<'de> for Recall<T> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        Ok(Self(Load::load(input, spot)?, PhantomData))
    }
}

/// A `keep` variable, or the values that an observer last saw.
impl<T: Serialize> Save for Option<T> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        save_optional(self.as_ref(), out)
    }
}

impl<'de, T: Deserialize<'de>> Load<'de> for Option<T> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        load_optional(input)
    }
}

impl Save for () {
    fn save<S: Sink>(&self, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

impl<'de> Load<'de> for () {
    fn load<A: SeqAccess<'de>>(_: &mut Reader<A>, _: &mut Spot) -> Loaded<Self, A::Error> {
        Ok(())
    }
}

impl<L: Save, R: Save> Save for (L, R) {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        self.0.save(out)?;
        self.1.save(out)
    }
}

impl<'de, L: Load<'de>, R: Load<'de>> Load<'de> for (L, R) {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        Ok((L::load(input, spot)?, R::load(input, spot)?))
    }
}

impl<T: Save, const N: usize> Save for Many<T, N> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        self.0.iter().try_for_each(|item| item.save(out))
    }
}

impl<'de, T: Blank + Load<'de>, const N: usize> Load<'de> for Many<T, N> {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error> {
        let mut many = Self::BLANK;
        for item in &mut many.0 {
            *item = T::load(input, spot)?;
        }
        Ok(many)
    }
}
