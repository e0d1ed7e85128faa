//! Static data about a blackboard.

/// Static data about a blackboard.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, ammo: u8 }
///
/// assert_eq!((Memory::INFO.len(), Memory::INFO.find("ammo")), (2, Some(1)));
/// ```
#[derive(Debug)]
pub struct BoardInfo {
    /// The struct's name.
    pub name: &'static str,
    /// Its own keys, which follow the inherited ones.
    pub keys: &'static [KeyInfo],
    /// The name of the `#[blackboard(base)]` field, and the blackboard in it.
    pub base: Option<(&'static str, &'static BoardInfo)>,
}

/// Static data about a key.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, shared: std::cell::Cell<u8> }
///
/// let keys: Vec<_> = Memory::INFO.keys.iter().map(|key| (key.name, key.polled)).collect();
/// assert_eq!(keys, [("health", false), ("shared", true)]);
/// ```
#[derive(Debug)]
pub struct KeyInfo {
    /// The field's name.
    pub name: &'static str,
    /// Whether conditions on it are polled, because it may change without a write.
    pub polled: bool,
}

impl BoardInfo {
    /// How many keys it has, inherited ones included.
    #[allow(clippy::len_without_is_empty)]
    pub const fn len(&self) -> usize {
        self.inherited() + self.keys.len()
    }

    /// How many keys it inherits.
    pub const fn inherited(&self) -> usize {
        match self.base {
            Some((_, base)) => base.len(),
            None => 0,
        }
    }

    /// The key with this index.
    pub const fn key(&self, index: usize) -> Option<&'static KeyInfo> {
        let inherited = self.inherited();
        match self.base {
            Some((_, base)) if index < inherited => base.key(index),
            _ if index - inherited < self.keys.len() => Some(&self.keys[index - inherited]),
            _ => None,
        }
    }

    /// The index of the key with this name.
    pub const fn find(&self, name: &str) -> Option<usize> {
        let mut own = 0;
        while own < self.keys.len() {
            if same(self.keys[own].name, name) {
                return Some(self.inherited() + own);
            }
            own += 1;
        }
        match self.base {
            Some((_, base)) => base.find(name),
            None => None,
        }
    }

    /// How many bases up the key with this name is declared.
    #[doc(hidden)]
    pub const fn depth_of(&self, name: &str) -> usize {
        match self.base {
            Some((_, base)) if base.find(name).is_some() => 1 + base.depth_of(name),
            _ => 0,
        }
    }

    /// Has it, or a base of it, this name?
    pub(crate) const fn extends(&self, name: &str) -> bool {
        same(self.name, name) || matches!(self.base, Some((_, base)) if base.extends(name))
    }

    /// The blackboard in the base field of this name, at any depth.
    pub(crate) const fn base_named(&self, name: &str) -> Option<&'static BoardInfo> {
        match self.base {
            Some((field, base)) if same(field, name) => Some(base),
            Some((_, base)) => base.base_named(name),
            None => None,
        }
    }

    pub(crate) const fn any_polled(&self) -> bool {
        let mut own = 0;
        while own < self.keys.len() {
            if self.keys[own].polled {
                return true;
            }
            own += 1;
        }
        matches!(self.base, Some((_, base)) if base.any_polled())
    }
}

const fn same(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    if one.len() != other.len() {
        return false;
    }
    // Names that differ mostly do so at the end.
    let mut left = one.len();
    while left > 0 && one[left - 1] == other[left - 1] {
        left -= 1;
    }
    left == 0
}
