//! A tree's save is one flat sequence, of the library's numbers and the game's values.
//!
//! A sequence keeps its order in every format, so the version and the fingerprint are checked before anything that
//! depends on them is read. Being flat, it shows nothing of how the state's types nest, and meets no depth limit.

use super::LoadError;
use super::error::WRONG_CHECKSUM;
use super::spot::Spot;
use crate::clock::{Packed, Ticks};
use core::convert::Infallible;
use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};
use serde::de::{Deserialize, SeqAccess};
use serde::ser::{Serialize, SerializeSeq};

pub static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub type Checksum = Digest<'static, u32, NoTable>;

/// State that can be written to the sequence.
pub trait Save {
    fn save<S: Sink>(&self, out: &mut S) -> Result<(), S::Error>;
}

/// State that can be read from it.
pub trait Load<'de>: Sized {
    fn load<A: SeqAccess<'de>>(input: &mut Reader<A>, spot: &mut Spot) -> Loaded<Self, A::Error>;
}

pub type Loaded<T, E> = Result<T, LoadError<E>>;

/// Takes the sequence's items.
pub trait Sink {
    type Error;
    fn number(&mut self, number: impl Into<u64>) -> Result<(), Self::Error>;
    fn value(&mut self, value: &impl Serialize) -> Result<(), Self::Error>;

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), Self::Error> {
        bytes.iter().try_for_each(|&byte| self.number(byte))
    }
}

/// Counts the items, for the formats that write a length first.
pub struct Length(pub usize);

impl Sink for Length {
    type Error = Infallible;

    fn number(&mut self, _: impl Into<u64>) -> Result<(), Infallible> {
        self.value(&())
    }

    fn value(&mut self, _: &impl Serialize) -> Result<(), Infallible> {
        self.0 += 1;
        Ok(())
    }
}

pub struct Writer<S>(S, Checksum);

impl<S: SerializeSeq> Writer<S> {
    pub fn new(items: S) -> Self {
        Self(items, CRC.digest())
    }

    /// Adds the checksum.
    pub fn end(mut self) -> Result<S::Ok, S::Error> {
        self.0.serialize_element(&u64::from(self.1.finalize()))?;
        self.0.end()
    }
}

impl<S: SerializeSeq> Sink for Writer<S> {
    type Error = S::Error;

    fn number(&mut self, number: impl Into<u64>) -> Result<(), S::Error> {
        let number = number.into();
        self.1.update(&number.to_le_bytes());
        self.0.serialize_element(&number)
    }

    fn value(&mut self, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_element(&(value,))
    }
}

pub struct Reader<A>(pub(super) A, Checksum);

impl<'de, A: SeqAccess<'de>> Reader<A> {
    pub fn new(items: A) -> Self {
        Self(items, CRC.digest())
    }

    fn item<T: Deserialize<'de>>(&mut self) -> Loaded<T, A::Error> {
        self.0.next_element().map_err(LoadError::Unreadable)?.ok_or(LoadError::damaged("it ends early"))
    }

    /// A number that `convert` accepts.
    pub fn such<T>(&mut self, convert: impl FnOnce(u64) -> Option<T>) -> Loaded<T, A::Error> {
        let number: u64 = self.item()?;
        self.1.update(&number.to_le_bytes());
        convert(number).ok_or(LoadError::damaged("a number is out of range"))
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Loaded<T, A::Error> {
        self.such(|number| number.try_into().ok())
    }

    /// One of `count` cases, from 0.
    pub fn case(&mut self, count: u8) -> Loaded<u8, A::Error> {
        self.such(|number| u8::try_from(number).ok().filter(|&case| case < count))
    }

    pub fn bytes<const N: usize>(&mut self) -> Loaded<[u8; N], A::Error> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            *byte = self.number()?;
        }
        Ok(bytes)
    }

    pub fn time<T: Time>(&mut self) -> Loaded<T, A::Error> {
        self.such(T::from_number)
    }

    pub fn value<T: Deserialize<'de>>(&mut self) -> Loaded<T, A::Error> {
        self.item().map(|(value,)| value)
    }

    /// Checks the checksum.
    pub fn end(&mut self) -> Loaded<(), A::Error> {
        if self.item::<u64>()? != u64::from(self.1.clone().finalize()) {
            return Err(LoadError::damaged(WRONG_CHECKSUM));
        }
        match self.0.size_hint() {
            Some(1..) => Err(LoadError::damaged("it goes on after its checksum")),
            _ => Ok(()),
        }
    }
}

/// A stored time, which is saved as its count of ticks.
pub trait Time: Copy {
    fn number(self) -> u64;
    fn from_number(number: u64) -> Option<Self>;
}

macro_rules! times {
    ($($int:ty: $bytes:literal),*) => {$(
        impl Time for Packed<$bytes> {
            fn number(self) -> u64 {
                <$int>::unpack(self).widen()
            }

            fn from_number(number: u64) -> Option<Self> {
                ticks::<$int>(number).map(Ticks::pack)
            }
        }
    )*};
}

times!(u32: 4, u64: 8);

/// This count of ticks, if the clock can hold it.
pub fn ticks<W: Ticks>(number: u64) -> Option<W> {
    Some(W::narrow(number)).filter(|ticks| ticks.widen() == number)
}
