//! A tree's side of its boards' records: adding its own writes, and reading other people's.

use super::mask::{Mask, Purpose, Uses};
use super::{Boards, Cursors, Site};
use crate::blackboard::record::Record;
use crate::inspect::{ArgInfo, Link, Use};

/// How many keys one expression's writes are told apart for. Any more are recorded as a write of every key.
const SINGLE: usize = 8;

/// A loop over the first `$len` of those keys, written out, because a build for size would not unroll it.
macro_rules! unrolled {
    (for $index:ident in ..$len:expr => $body:block) => { unrolled!($index $len, $body 0 1 2 3 4 5 6 7); };
    ($index:ident $len:expr, $body:block $($each:literal)*) => {$(
        let $index: usize = $each;
        if $index < $len $body
    )*};
}

/// What a list of uses writes, gathered at compile time so that recording it is straight-line code.
pub(crate) struct Writes {
    /// A board, a key, and its mask.
    keys: [(u8, u16, Mask); SINGLE],
    len: usize,
    /// A bit for each board of which every key is written.
    whole: u8,
    /// Whether user code gets a whole board, and records its own writes.
    pub(crate) lends: bool,
    /// The mask of everything, and of what is not among `keys`.
    pub(crate) mask: Mask,
    rest: Mask,
}

impl Writes {
    const NONE: Self = Self { keys: [(0, 0, 0); SINGLE], len: 0, whole: 0, lends: false, mask: 0, rest: 0 };

    pub(crate) const fn of(list: &[Use], link: &Link) -> Self {
        Self::NONE.and(list, link)
    }

    pub(crate) const fn of_args(args: &[ArgInfo], named: u32, link: &Link) -> Self {
        let (mut writes, mut index) = (Self::NONE, 0);
        while index < args.len() {
            if named >> index & 1 != 0 {
                writes = writes.and(args[index].writes, link);
            }
            index += 1;
        }
        writes
    }

    const fn and(mut self, mut list: &[Use], link: &Link) -> Self {
        while let [first, rest @ ..] = list {
            let mask = Uses::of(link.tree, &[*first], Purpose::Write).at(link, true);
            self.mask |= mask;
            match *first {
                Use::Keys { board, first, count: 1, .. } if self.len < SINGLE => {
                    self.keys[self.len] = (board, first, mask);
                    self.len += 1;
                }
                Use::Keys { board, .. } => {
                    self.whole |= 1 << board;
                    self.rest |= mask;
                }
                Use::Lent(_) => self.lends = true,
                Use::Param(_) | Use::Unknown => self.rest |= mask,
            }
            list = rest;
        }
        self
    }

    pub(crate) const fn are_none(&self) -> bool {
        self.len == 0 && self.whole == 0 && self.mask == 0 && !self.lends
    }

    /// The values of those keys that are plain numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn values(&self, args: &impl Boards) -> [Option<u64>; SINGLE] {
        let mut values = [None; SINGLE];
        unrolled!(for index in ..self.len => {
            values[index] = args.bits(self.keys[index].0 as usize, self.keys[index].1 as usize);
        });
        values
    }

    /// Records them all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(&self, args: &mut impl Boards) {
        self.record_changed(&[None; SINGLE], args);
    }

    /// Records all but those that still have their value from `before`, and gives their mask.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record_changed(&self, before: &[Option<u64>; SINGLE], args: &mut impl Boards) -> Mask {
        let mut changed = self.rest;
        unrolled!(for index in ..self.len => {
            let (board, key, mask) = self.keys[index];
            let same = matches!((before[index], args.bits(board as usize, key as usize)), (Some(old), Some(new)) if old == new);
            if let (false, Some(record)) = (same, args.record_mut(board as usize)) {
                record.write(key);
                changed |= mask;
            }
        });
        let mut whole = self.whole;
        while whole != 0 {
            if let Some(record) = args.record_mut(whole.trailing_zeros() as usize) {
                record.write_all();
            }
            whole &= whole - 1;
        }
        changed
    }
}

/// Moves each cursor to the end of its board's record.
#[inline(always)]
pub(crate) fn catch_up(cursors: &mut impl Cursors, args: &impl Boards) {
    for (board, cursor) in cursors.slice_mut().iter_mut().enumerate() {
        if let Some(record) = args.record(board) {
            record.catch_up(cursor);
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
    for (board, (cursor, placing)) in cursors.slice().iter().zip(const { &X::PLACINGS }).enumerate() {
        let Some(record) = record(board) else { continue };
        if record.is_read_by(cursor) {
            continue;
        } else if !record.is_known_to(cursor) {
            changed |= placing.all;
        } else if let Some(entry) = record.only_write_since(cursor).filter(|_| cfg!(not(target_os = "none"))) {
            // This shortcut is not worth its flash on a microcontroller.
            news |= placing.mask(entry);
            continue;
        }
        news |= placing.since(record, cursor);
    }
    (changed | news, news)
}
