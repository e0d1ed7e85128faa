//! A tree's side of its boards' records: adding its own writes, and reading other people's.

use super::mask::Mask;
use super::{Boards, Cursors, Site};
use crate::blackboard::record::Record;
use crate::inspect::{ArgInfo, Use};

/// The keys that a list of uses writes, gathered at compile time so that recording them is straight-line code.
#[derive(Clone, Copy)]
pub(crate) struct Writes {
    /// A board and a key. Any more are recorded as a write of every key.
    keys: [(u8, u16); 8],
    len: usize,
    /// A bit for each board of which every key is written.
    whole: u8,
    /// Whether user code gets a whole board, and records its own writes.
    pub(crate) lends: bool,
    /// Whether there is anything to record.
    pub(crate) any: bool,
}

impl Writes {
    const NONE: Self = Self { keys: [(0, 0); 8], len: 0, whole: 0, lends: false, any: false };

    pub(crate) const fn of(list: &[Use]) -> Self {
        Self::NONE.and(list)
    }

    const fn and(mut self, mut list: &[Use]) -> Self {
        while let [first, rest @ ..] = list {
            match *first {
                Use::Keys { board, first, count: 1, .. } if self.len < self.keys.len() => {
                    self.keys[self.len] = (board, first);
                    self.len += 1;
                }
                Use::Keys { board, .. } => self.whole |= 1 << board,
                Use::Lent(_) => self.lends = true,
                _ => {}
            }
            list = rest;
        }
        self.any = self.len != 0 || self.whole != 0;
        self
    }

    pub(crate) const fn of_args(args: &[ArgInfo], named: u32) -> Self {
        let (mut writes, mut index) = (Self::NONE, 0);
        while index < args.len() {
            if named >> index & 1 != 0 {
                writes = writes.and(args[index].writes);
            }
            index += 1;
        }
        writes
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(self, args: &mut impl Boards) {
        let mut index = 0;
        while index < self.len {
            if let Some(&(board, key)) = self.keys.get(index) {
                if let Some(record) = args.record_mut(board as usize) {
                    record.write(key);
                }
            }
            index += 1;
        }
        let mut whole = self.whole;
        while whole != 0 {
            if let Some(record) = args.record_mut(whole.trailing_zeros() as usize) {
                record.write_all();
            }
            whole &= whole - 1;
        }
    }
}

/// Moves each cursor to the end of its board's record.
#[inline(always)]
pub(crate) fn catch_up(cursors: &mut impl Cursors, args: &impl Boards) {
    for (board, cursor) in cursors.slice_mut().iter_mut().enumerate() {
        if let Some(record) = args.record(board) {
            *cursor = record.cursor();
        }
    }
}

/// What was written since `cursors`: as conditions must take it, and as sleeping tasks must.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn changes<'r, X: Site>(
    cursors: &impl Cursors,
    record: impl Fn(usize) -> Option<&'r Record>,
) -> (Mask, Mask) {
    let (mut changed, mut news) = (0, 0);
    for (board, (cursor, placing)) in cursors.slice().iter().zip(&X::PLACINGS).enumerate() {
        let Some(record) = record(board) else { continue };
        if !record.is_known_to(cursor) {
            changed |= placing.all;
        } else if let Some(entry) = record.only_write_since(cursor) {
            news |= placing.mask(entry);
            continue;
        }
        if !record.since(cursor, |entry| news |= placing.mask(entry)) {
            news |= placing.all;
        }
    }
    (changed | news, news)
}
