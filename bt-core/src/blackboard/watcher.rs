//! Game code's way to ask which keys changed.

use super::record::{Cursor, LATER_KEYS, Log};
use super::{Blackboard, Board, Extends, Field};
use core::{fmt, marker::PhantomData};

/// Tells game code which keys were written since it last looked. Any number can watch one board.
///
/// It never misses a write. A board remembers its last 4, 8 or 16 writes, by its number of keys. After more than that,
/// and on a board that the watcher has not seen before, every key counts as changed.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { health: u8, ammo: u8 }
///
/// let mut bb = Board::new(Memory::default());
/// let mut hud = Watcher::of(&bb);
/// bb.set(Memory::AMMO, 6);
/// let changes = hud.changes(&bb);
/// assert!(changes.contains(Memory::AMMO) && !changes.contains(Memory::HEALTH));
/// assert!(hud.changes(&bb).is_empty());
/// ```
#[derive(Debug)]
pub struct Watcher(pub(crate) Cursor);

impl Watcher {
    /// A watcher that has seen nothing, so that its first look gives every key.
    pub const fn new() -> Self {
        Self(Cursor::NEW)
    }

    /// A watcher that has just looked at `board`.
    pub fn of<T: Blackboard>(board: &Board<T>) -> Self {
        Self(Log::erase(&board.record).cursor())
    }

    /// The keys written since the last look.
    #[inline]
    pub fn changes<T: Blackboard>(&mut self, board: &Board<T>) -> Changes<T> {
        let (record, mut keys) = (Log::erase(&board.record), [0; 8]);
        let known = self.0.has_looked() && record.since(&self.0, |key| keys[usize::from(key / 32)] |= 1 << (key % 32));
        self.0 = record.cursor();
        Changes { keys: if known { keys } else { [u32::MAX; 8] }, board: PhantomData }
    }
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Watcher {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

/// The keys of a `Board<T>` that a [`Watcher`] found written. Keys after the 255th are reported together.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { health: u8, ammo: u8 }
///
/// let changes = Watcher::new().changes(&Board::new(Memory::default()));
/// assert!(changes.names().eq(["health", "ammo"]));
/// ```
pub struct Changes<T> {
    keys: [u32; 8],
    board: PhantomData<fn() -> T>,
}

impl<T: Blackboard> Changes<T> {
    /// Was this key written?
    #[inline]
    pub fn contains<B: Blackboard, V>(&self, key: Field<B, V>) -> bool
    where
        T: Extends<B>,
    {
        self.has(key.index())
    }

    /// Was no key written?
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys == [0; 8]
    }

    /// The names of the keys written, in the board's order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        (0..T::INFO.len()).filter(|&index| self.has(index)).filter_map(|index| Some(T::INFO.key(index)?.name))
    }

    #[inline]
    fn has(&self, index: usize) -> bool {
        let index = index.min(LATER_KEYS.into());
        self.keys[index / 32] >> (index % 32) & 1 != 0
    }
}

impl<T: Blackboard> fmt::Debug for Changes<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
