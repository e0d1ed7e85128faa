//! The types of key that are not saved as they are stored.

use super::stream::ticks;
use crate::clock::Ticks;
use crate::{Clock, Inbox, Timer};
use core::fmt;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// A sequence of the messages, so that a patch can make the inbox larger.
impl<T: Serialize, const N: usize> Serialize for Inbox<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut messages = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|message| messages.serialize_element(message))?;
        messages.end()
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Inbox<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Filling(Self::new()))
    }
}

struct Filling<T, const N: usize>(Inbox<T, N>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Filling<T, N> {
    type Value = Inbox<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an inbox of at most {N} messages")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut messages: A) -> Result<Self::Value, A::Error> {
        while let Some(message) = messages.next_element()? {
            if self.0.push(message).is_err() {
                return Err(de::Error::invalid_length(N + 1, &self));
            }
        }
        Ok(self.0)
    }
}

/// The time at which it runs out, in the clock's ticks.
impl<K: Clock> Serialize for Timer<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ends.map(|ends| K::Ticks::unpack(ends).widen()).serialize(serializer)
    }
}

impl<'de, K: Clock> Deserialize<'de> for Timer<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let beyond = |ends| de::Error::invalid_value(Unexpected::Unsigned(ends), &"a time that the clock can hold");
        let ends = Option::deserialize(deserializer)?.map(|ends| ticks::<K::Ticks>(ends).ok_or_else(|| beyond(ends)));
        Ok(Self { ends: ends.transpose()?.map(Ticks::pack) })
    }
}
