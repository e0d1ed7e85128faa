//! A board's record of writes, and a reader's place in it.

use core::num::NonZeroU32;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A write counter and a ring of the last few keys written. It serves any number of readers.
#[derive(Clone, Debug)]
pub struct Record<L: ?Sized = [u8]> {
    /// Tells this board from every other, its own clones included.
    id: NonZeroU32,
    pub(crate) count: u32,
    pub(crate) log: L,
}

/// The log's entry for every key from this index on.
pub(crate) const LATER_KEYS: u8 = u8::MAX;

/// A log's storage. Its length is a power of two.
pub trait Log: Copy + Send + Sync + 'static {
    const EMPTY: Self;
    fn erase(record: &Record<Self>) -> &Record;
    fn erase_mut(record: &mut Record<Self>) -> &mut Record;
}

impl<const N: usize> Log for [u8; N] {
    const EMPTY: Self = [0; N];

    #[inline(always)]
    fn erase(record: &Record<Self>) -> &Record {
        record
    }

    #[inline(always)]
    fn erase_mut(record: &mut Record<Self>) -> &mut Record {
        record
    }
}

/// An address would not do as an identity: a board that is assigned over another has its address.
fn next_id() -> NonZeroU32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    #[cfg(target_has_atomic = "32")]
    let id = NEXT.fetch_add(1, Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    let id = {
        // A Cortex-M0 can load and store a word whole, and no more.
        let id = NEXT.load(Relaxed);
        NEXT.store(id.wrapping_add(1), Relaxed);
        id
    };
    NonZeroU32::new(id).unwrap_or(NonZeroU32::MAX)
}

impl<L: Log> Record<L> {
    /// Unrelated boards start their counts far apart, so that a cloned reader can tell its board's clone from them.
    pub(crate) fn new() -> Self {
        let id = next_id();
        Self { id, count: id.get().wrapping_mul(0x9E37_79B9), log: L::EMPTY }
    }

    /// The same history, for another board.
    pub(crate) fn fork(&self) -> Self {
        Self { id: next_id(), ..*self }
    }
}

impl Record {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn write(&mut self, key: u16) {
        if let Some(entry) = self.log.get_mut(self.count as usize & self.log.len().wrapping_sub(1)) {
            *entry = if key < LATER_KEYS as u16 { key as u8 } else { LATER_KEYS };
        }
        self.count = self.count.wrapping_add(1);
    }

    /// Overruns the log, which every reader takes for a write of every key.
    #[inline(always)]
    pub(crate) fn write_all(&mut self) {
        self.count = self.count.wrapping_add(self.log.len() as u32 + 1);
    }

    /// Calls `each` with the keys written since `cursor`. False if they are not known, which means all.
    #[inline(always)]
    pub(crate) fn since(&self, cursor: &Cursor, mut each: impl FnMut(u8)) -> bool {
        let mut at = cursor.count;
        if !(self.is_known_to(cursor) || cursor.id == 0) || self.count.wrapping_sub(at) as usize > self.log.len() {
            return false;
        }
        while at != self.count {
            if let Some(&key) = self.log.get(at as usize & self.log.len().wrapping_sub(1)) {
                each(key);
            }
            at = at.wrapping_add(1);
        }
        true
    }

    /// The key that was written since `cursor`, if there was just one write.
    #[inline(always)]
    pub(crate) fn only_write_since(&self, cursor: &Cursor) -> Option<u8> {
        let entry = self.log.get(cursor.count as usize & self.log.len().wrapping_sub(1));
        if self.count == cursor.count.wrapping_add(1) { entry.copied() } else { None }
    }

    #[inline(always)]
    pub(crate) fn is_known_to(&self, cursor: &Cursor) -> bool {
        self.id.get() == cursor.id
    }

    #[inline(always)]
    pub(crate) fn is_read_by(&self, cursor: &Cursor) -> bool {
        self.count == cursor.count && self.is_known_to(cursor)
    }

    #[inline(always)]
    pub(crate) fn cursor(&self) -> Cursor {
        Cursor { id: self.id.get(), count: self.count }
    }

    /// Moves a cursor to the end. Copying both words as one would stall on the count, which was mostly just written.
    #[inline(always)]
    pub(crate) fn catch_up(&self, cursor: &mut Cursor) {
        if !self.is_known_to(cursor) {
            cursor.id = self.id.get();
        }
        self.skip(cursor);
    }

    /// Moves a cursor past writes that its owner made itself.
    #[inline(always)]
    pub(crate) fn skip(&self, cursor: &mut Cursor) {
        cursor.count = self.count;
    }
}

/// How far a reader has read.
#[derive(Debug)]
pub struct Cursor {
    /// Zero if the reader does not know its board: it is new, cloned or loaded.
    id: u32,
    pub(crate) count: u32,
}

impl Cursor {
    pub const NEW: Self = Self { id: 0, count: 0 };

    /// False for [`NEW`](Self::NEW). A loaded reader has only its count.
    #[inline(always)]
    pub(crate) fn has_looked(&self) -> bool {
        self.id | self.count != 0
    }

    /// A second reader of the same board.
    pub(crate) fn duplicate(&self) -> Self {
        Self { ..*self }
    }
}

/// A reader is mostly cloned along with its board, and the board's clone has a new identity. So the clone of a reader
/// adopts the next board that it meets. It checks all its conditions, which changes no result, but wakes a sleeping
/// task only for what the log holds, as the original would.
impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self { id: 0, count: self.count }
    }
}
