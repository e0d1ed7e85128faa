//! The keys that nodes and events name.

use super::{AbortMode, Node, NodeKind, ParamKind, TreeInfo, Use};
use crate::exec::mask::{Mask, POLL, Purpose, Uses, key_bit};
use core::fmt;

/// A key, by the names in its tree's header. It prints as it is written there.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard)]
/// struct Memory { health: u8, ammo: u8 }
///
/// tree! { struct Reload(bb: &mut Board<Memory>) { bb.ammo = 6 } }
///
/// Reload::INFO.visit(|node| assert!(node.writes().map(|key| key.to_string()).eq(["bb.ammo"])));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyName {
    /// The parameter: a `Board` or a `Key`.
    pub param: &'static str,
    /// The field, if the parameter is a `Board`.
    pub field: Option<&'static str>,
}

impl fmt::Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.param)?;
        self.field.map_or(Ok(()), |field| write!(f, ".{field}"))
    }
}

impl TreeInfo {
    /// Each key of each board, as the board's index and its own.
    fn key_places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.boards.iter().enumerate().flat_map(|(board, param)| (0..param.info.len()).map(move |key| (board, key)))
    }

    fn key_name(&self, (board, key): (usize, usize)) -> Option<KeyName> {
        let board = self.boards.get(board)?;
        Some(KeyName { param: self.params.get(usize::from(board.param))?.name, field: Some(board.info.key(key)?.name) })
    }

    /// The keys that some of `uses` covers, each once.
    fn keys_in(&'static self, uses: impl Iterator<Item = &'static Use> + Clone) -> impl Iterator<Item = KeyName> {
        let again = uses.clone();
        let fields = self.key_places().filter(move |&(own_board, key)| {
            uses.clone().any(|each| match *each {
                Use::Keys { board, first, count, .. } => {
                    usize::from(board) == own_board && (first.into()..usize::from(first + count)).contains(&key)
                }
                Use::Lent(board) => usize::from(board) == own_board,
                Use::Param(_) | Use::Unknown => false,
            })
        });
        let params = (0..).zip(self.params).filter(move |&(index, param)| {
            param.kind == ParamKind::Key && again.clone().any(|each| *each == Use::Param(index))
        });
        let params = params.map(|(_, param)| KeyName { param: param.name, field: None });
        fields.filter_map(|place| self.key_name(place)).chain(params)
    }
}

impl Node<'_> {
    /// The keys that its own expressions name.
    pub fn reads(self) -> impl Iterator<Item = KeyName> {
        self.tree().keys_in(self.info().reads.iter().chain(self.info().args.iter().flat_map(|arg| arg.reads)))
    }

    /// The keys that its own expressions may write.
    pub fn writes(self) -> impl Iterator<Item = KeyName> {
        self.tree().keys_in(self.info().writes.iter().chain(self.info().args.iter().flat_map(|arg| arg.writes)))
    }

    /// The keys on whose writes it checks its condition again: an observer's, an `until`'s or a `match`'s.
    pub fn watches(self) -> impl Iterator<Item = KeyName> {
        self.reads().filter(move |_| self.observes())
    }

    /// Does it watch something that can change without a write, and so keep its tree awake?
    pub fn is_polled(self) -> bool {
        let (tree, info) = (self.tree(), self.info());
        let reads = Uses::of(tree, info.reads, Purpose::Read).or(Uses::of_args(tree, info.args, !0, Purpose::Read));
        self.observes() && reads.at(self.link, false) & POLL != 0
    }

    fn observes(self) -> bool {
        self.info().abort != AbortMode::None || matches!(self.kind(), NodeKind::Until | NodeKind::Match)
    }
}

/// Keys of a root tree's boards. With more than 61 in all, keys that are 61 apart are reported together.
///
/// ```
/// use bt_core::{inspect::Event, prelude::*};
///
/// #[derive(Blackboard, Default)]
/// struct Memory { health: u8, ammo: u8 }
///
/// tree! { struct Reload(bb: &mut Board<Memory>) { bb.ammo = 6 } }
///
/// let mut written = Vec::new();
/// let mut tracer = |event| if let Event::Write { by: Some(_), keys } = event { written.push(keys.to_string()) };
/// Reload::new().tick_traced(&mut tracer, Duration::ZERO, &mut Board::new(Memory::default()));
/// assert_eq!(written, ["bb.ammo"]);
/// ```
#[derive(Clone, Copy)]
pub struct KeySet {
    pub(crate) root: &'static TreeInfo,
    pub(crate) mask: Mask,
}

impl KeySet {
    /// Each key, as its board's index among the root's boards and its own index there.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        self.root.key_places().enumerate().filter(move |&(bit, _)| self.mask & key_bit(bit) != 0).map(|(_, key)| key)
    }

    /// Each key's name.
    pub fn names(self) -> impl Iterator<Item = KeyName> {
        self.iter().filter_map(move |place| self.root.key_name(place))
    }
}

impl fmt::Display for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names().enumerate().try_for_each(|(at, name)| write!(f, "{}{name}", if at == 0 { "" } else { ", " }))
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
