//! A blackboard's values, with their record of writes.

use super::record::{Log, Record};
use super::{Blackboard, Extends, Field};
use core::hash::{Hash, Hasher};
use core::{fmt, mem, ops::Deref};

/// A blackboard's values, and a record of which keys were written.
///
/// It derefs to `T` for reading. Every way to write is recorded, so no tree or [`Watcher`](super::Watcher) misses a
/// change. Comparing and hashing look at the values alone.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { health: u8, route: Vec<u8> }
///
/// let mut bb = Board::new(Memory::default());
/// assert!(bb.set(Memory::HEALTH, 100));
/// assert!(!bb.set(Memory::HEALTH, 100));
/// bb.get_mut(Memory::ROUTE).push(3);
/// assert_eq!((bb.health, bb.route.len()), (100, 1));
/// ```
pub struct Board<T: Blackboard> {
    /// For `tree!`, which records its own writes.
    #[doc(hidden)]
    pub __values: T,
    pub(crate) record: Record<T::Log>,
}

impl<T: Blackboard> Board<T> {
    /// A board that holds `values`.
    pub fn new(values: T) -> Self {
        Self { __values: values, record: Record::new() }
    }

    /// Writes a key, unless it holds an equal value already. Says whether it wrote.
    #[inline]
    pub fn set<B: Blackboard, V: PartialEq>(&mut self, key: Field<B, V>, value: V) -> bool
    where
        T: Extends<B>,
    {
        let differs = *key.of(self.__values.base_mut()) != value;
        if differs {
            *self.get_mut(key) = value;
        }
        differs
    }

    /// Lends a key, which counts as a write.
    #[inline]
    pub fn get_mut<'a, B: Blackboard + 'a, V>(&'a mut self, key: Field<B, V>) -> &'a mut V
    where
        T: Extends<B>,
    {
        Log::erase_mut(&mut self.record).write(key.index() as u16);
        key.of(self.__values.base_mut())
    }

    /// Lends all the values, which counts as a write of every key.
    #[inline]
    pub fn values_mut(&mut self) -> &mut T {
        Log::erase_mut(&mut self.record).write_all();
        &mut self.__values
    }

    /// Writes every key, and gives the old values back.
    pub fn replace(&mut self, values: T) -> T {
        mem::replace(self.values_mut(), values)
    }

    /// The values, without the record.
    pub fn into_inner(self) -> T {
        self.__values
    }
}

impl<T: Blackboard> Deref for Board<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.__values
    }
}

impl<T: Blackboard> From<T> for Board<T> {
    fn from(values: T) -> Self {
        Self::new(values)
    }
}

impl<T: Blackboard + Default> Default for Board<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Blackboard + Clone> Clone for Board<T> {
    fn clone(&self) -> Self {
        Self { __values: self.__values.clone(), record: self.record.fork() }
    }
}

impl<T: Blackboard + fmt::Debug> fmt::Debug for Board<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.__values).finish()
    }
}

impl<T: Blackboard + PartialEq> PartialEq for Board<T> {
    fn eq(&self, other: &Self) -> bool {
        self.__values == other.__values
    }
}

impl<T: Blackboard + Eq> Eq for Board<T> {}

impl<T: Blackboard + Hash> Hash for Board<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.__values.hash(state);
    }
}
