//! A root tree's save.
//!
//! What only lets a tree sleep is left out. A loaded tree looks at everything on its first tick, and works it out anew.

use super::error::check_format;
use super::run::{Variants, load_lane, save_lane};
use super::spot::Spot;
use super::stream::{Length, Load, Loaded, Reader, Save, Sink, Writer, ticks};
use super::{FORMAT, LoadError, Refusal, fingerprint};
use crate::Tree;
use crate::clock::Ticks;
use crate::engine::Engine;
use crate::engine::state::{EPOCH, STARTED, WALKS};
use crate::exec::mask::{KEYS, STIR};
use crate::exec::{Cursors, Shape, Watched};
use core::{fmt, marker::PhantomData};
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

impl<T: Tree<Shape: Shape<Data: Variants + Save, Memory: Save>>> Save for Engine<T> {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error> {
        let state = &self.0;
        out.number(FORMAT)?;
        out.number(fingerprint::<T>())?;
        out.number(state.now.widen())?;
        out.number(state.mode & STARTED != 0)?;
        out.number(state.mode >> EPOCH)?;
        out.number(state.mode & WALKS != 0 && state.watched.get() & STIR != 0)?;
        state.rng.as_ref().iter().try_for_each(|rng| out.number(rng.0))?;
        state.cursors.slice().iter().try_for_each(|cursor| out.number(cursor.count))?;
        save_lane(&state.lane, &state.data, out)?;
        state.memory.save(out)
    }
}

fn read<'de, T, A: SeqAccess<'de>>(input: &mut Reader<A>) -> Loaded<Engine<T>, A::Error>
where
    T: Tree<Shape: Shape<Data: Load<'de>, Memory: Load<'de>>>,
{
    check_format(input.number()?).map_err(LoadError::Refused)?;
    let (expected, found) = (fingerprint::<T>(), input.number()?);
    if found != expected {
        return Err(LoadError::Refused(Refusal::OtherTree { tree: T::INFO.name, expected, found }));
    }

    let mut engine = Engine::<T>::unseeded();
    let state = &mut engine.0;
    state.now = input.such(ticks)?;
    let (started, epoch, stirred) = (input.case(2)? == 1, input.case(8)?, input.case(2)? == 1);
    state.wake = state.now;
    state.mode = WALKS | if started { STARTED } else { 0 } | epoch << EPOCH;
    state.watched = Watched::of(if stirred { KEYS | STIR } else { KEYS });
    for rng in state.rng.as_mut() {
        rng.0 = input.number()?;
    }
    for cursor in state.cursors.slice_mut() {
        cursor.count = input.number()?;
    }
    (state.lane, state.data) = load_lane(input, Spot::root(T::INFO), false)?;
    state.memory = Load::load(input, &mut Spot::root(T::INFO))?;
    input.end()?;
    Ok(engine)
}

/// The engine of a tree whose state can be loaded.
pub trait Restore<'de>: Sized {
    /// If it is to `skip`, a refusal leaves the deserializer just after the save.
    fn restore<D: Deserializer<'de>>(deserializer: D, skip: bool) -> Loaded<Self, D::Error>;
}

impl<'de, T: Tree<Shape: Shape<Data: Load<'de>, Memory: Load<'de>>>> Restore<'de> for Engine<T> {
    fn restore<D: Deserializer<'de>>(deserializer: D, skip: bool) -> Loaded<Self, D::Error> {
        let mut cut_short = None;
        match deserializer.deserialize_seq(Items { skip, cut_short: &mut cut_short, tree: PhantomData }) {
            Ok(read) => read.map_err(LoadError::Refused),
            Err(error) => Err(cut_short.map_or(LoadError::Unreadable(error), LoadError::Refused)),
        }
    }
}

struct Items<'a, T> {
    skip: bool,
    /// A refusal that ends the reading has to leave as the format's own error, so it is noted here too.
    cut_short: &'a mut Option<Refusal>,
    tree: PhantomData<T>,
}

impl<'de, T: Tree<Shape: Shape<Data: Load<'de>, Memory: Load<'de>>>> Visitor<'de> for Items<'_, T> {
    type Value = Result<Engine<T>, Refusal>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of the tree `{}`", T::INFO.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        let mut input = Reader::new(items);
        match read(&mut input) {
            Ok(engine) => Ok(Ok(engine)),
            Err(LoadError::Unreadable(error)) => Err(error),
            Err(LoadError::Refused(refusal)) if self.skip => {
                while input.0.next_element::<IgnoredAny>()?.is_some() {}
                Ok(Err(refusal))
            }
            Err(LoadError::Refused(refusal)) => Err(de::Error::custom(self.cut_short.insert(refusal))),
        }
    }
}

impl<T: Tree> Serialize for Engine<T>
where
    Self: Save,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut with_checksum = Length(1);
        let Ok(()) = self.save(&mut with_checksum);
        let mut out = Writer::new(serializer.serialize_seq(Some(with_checksum.0))?);
        self.save(&mut out)?;
        out.end()
    }
}

impl<'de, T: Tree> Deserialize<'de> for Engine<T>
where
    Self: Restore<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(deserializer, false).map_err(|error| match error {
            LoadError::Refused(refusal) => de::Error::custom(refusal),
            LoadError::Unreadable(error) => error,
        })
    }
}
