//! Names for keys.

use super::Blackboard;
use core::fmt;

/// The name of a key of the blackboard `B` that holds a `V`. The derive makes one for each field.
///
/// ```
/// use bt_core::{Field, prelude::*};
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8 }
///
/// let key: Field<Memory, u8> = Memory::HEALTH;
/// assert_eq!(key.name(), "health");
/// ```
pub struct Field<B, V> {
    index: u16,
    of: fn(&mut B) -> &mut V,
}

impl<B: Blackboard, V> Field<B, V> {
    /// `index` counts `B`'s own keys.
    #[doc(hidden)]
    pub const fn new(index: u16, of: fn(&mut B) -> &mut V) -> Self {
        Self { index, of }
    }

    /// The key's place on its board. Inherited keys come first, so it is the same on an heir's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (const { B::INFO.inherited() }) + self.index as usize
    }

    /// The field's name.
    pub fn name(self) -> &'static str {
        B::INFO.key(self.index()).map_or("", |key| key.name)
    }

    #[inline(always)]
    pub(crate) fn of(self, values: &mut B) -> &mut V {
        (self.of)(values)
    }
}

impl<B, V> Clone for Field<B, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B, V> Copy for Field<B, V> {}

impl<B: Blackboard, V> fmt::Debug for Field<B, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", B::INFO.name, self.name())
    }
}

/// In a subtree's header, `&Key<T>` or `&mut Key<T>` is the subtree's own name for one of its caller's keys.
///
/// Inside, it is a plain reference. Conditions on it are observed as they would be in the caller.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { door: bool }
///
/// tree! { struct Await(flag: &Key<bool>) { until(*flag) } }
/// tree! { struct Visitor(bb: &Board<Memory>) { Await(&bb.door) } }
///
/// let (mut visitor, mut bb) = (Visitor::new(), Board::new(Memory::default()));
/// visitor.tick(Duration::ZERO, &bb);
/// assert_eq!(visitor.next_wake(), None);
/// bb.set(Memory::DOOR, true);
/// assert_eq!(visitor.tick(Duration::ZERO, &bb), Status::Success);
/// ```
pub type Key<T> = T;
