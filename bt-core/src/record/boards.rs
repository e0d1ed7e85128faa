//! Boards of any type, read as text.

use crate::inspect::BoardInfo;
use crate::{Blackboard, Board};
use alloc::string::String;
use core::fmt::{self, Debug, Write};

/// How many bytes of a value's text are kept.
const MAX_TEXT: usize = 1024;

/// A [`Board`] of any type, so that a tree's boards can share a slice.
///
/// ```
/// use bt_core::{prelude::*, record::AnyBoard};
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8 }
///
/// let bb: &dyn AnyBoard = &Board::new(Memory { health: 9 });
/// assert_eq!(format!("{} {:?}", bb.info().name, bb.value(0)), "Memory Some(9)");
/// ```
pub trait AnyBoard {
    /// Its keys.
    fn info(&self) -> &'static BoardInfo;

    /// The value of the key with this index, if its type is `Debug`.
    fn value(&self, key: usize) -> Option<&dyn Debug>;
}

impl<T: Blackboard> AnyBoard for Board<T> {
    fn info(&self) -> &'static BoardInfo {
        T::INFO
    }

    fn value(&self, key: usize) -> Option<&dyn Debug> {
        T::debug(self, key)
    }
}

impl<B: AnyBoard + ?Sized> AnyBoard for &mut B {
    fn info(&self) -> &'static BoardInfo {
        B::info(self)
    }

    fn value(&self, key: usize) -> Option<&dyn Debug> {
        B::value(self, key)
    }
}

/// Puts a value's text in `buffer`, cut short if it is long. Says whether it is whole.
pub(super) fn describe(value: &dyn Debug, buffer: &mut String) -> bool {
    buffer.clear();
    let whole = write!(Capped(buffer), "{value:?}").is_ok();
    if !whole {
        buffer.push('…');
    }
    whole
}

struct Capped<'a>(&'a mut String);

impl Write for Capped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| (self.0.len() < MAX_TEXT).then(|| self.0.push(c)).ok_or(fmt::Error))
    }
}
