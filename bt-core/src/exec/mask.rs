//! Sets of keys, worked out while a tree is compiled.
//!
//! A tree numbers the keys of its boards one after another. A subtree has its own numbers, and [`Uses::lift`] turns
//! them into its caller's. So at run time every node, at any depth of calls, tests a constant in the root's numbers.

use crate::blackboard::record::{Cursor, LATER_KEYS, Record};
use crate::inspect::{ArgInfo, Link, NodeInfo, ParamKind, Place, TreeInfo, Use};

/// A set of the root tree's keys, and three marks. Keys that are 61 apart share a bit, which only costs a look.
pub type Mask = u64;

/// Something that can change at any time. A tree that watches it never sleeps.
pub(crate) const POLL: Mask = 1;
/// A cooldown. It is looked at on every walk, and sets its own wake time.
pub(crate) const TIME: Mask = 2;
/// A key that a sleeping task waits for was written after that task's turn.
pub(crate) const STIR: Mask = 4;
pub(crate) const MARKS: usize = 3;
pub(crate) const KEYS: Mask = !0 << MARKS;
const KEY_BITS: usize = 64 - MARKS;

/// How many boards a tree can have.
pub(crate) const MAX_BOARDS: usize = 8;

pub(crate) const fn key_bit(index: usize) -> Mask {
    1 << (MARKS + index % KEY_BITS)
}

const fn key_run(first: usize, count: usize) -> Mask {
    if count >= KEY_BITS { KEYS } else { rotate(((1 << count) - 1) << MARKS, first) }
}

/// Adds `by` to each key's number.
const fn rotate(keys: Mask, by: usize) -> Mask {
    let (keys, by) = (keys >> MARKS, by % KEY_BITS);
    (keys << by | keys >> (KEY_BITS - by)) << MARKS
}

/// The number of a board's first key.
const fn offset(tree: &TreeInfo, mut board: usize) -> usize {
    let mut offset = 0;
    while board > 0 {
        board -= 1;
        offset += tree.boards[board].info.len();
    }
    offset
}

/// Why a list of uses is turned into a set.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// To know when to check a condition. Context is polled.
    Read,
    /// To know when to wake a sleeping task. Context is ignored.
    Wake,
    /// To know what a step may have written.
    Write,
}

/// Keys in one tree's own numbers, and its other parameters.
#[derive(Clone, Copy)]
pub struct Uses {
    mask: Mask,
    params: u32,
}

impl Uses {
    pub(crate) const NONE: Self = Self::marks(0);

    pub(crate) const fn marks(mask: Mask) -> Self {
        Self { mask, params: 0 }
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.mask == 0 && self.params == 0
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, params: self.params | other.params }
    }

    pub(crate) const fn params(self) -> Self {
        Self { mask: 0, params: self.params }
    }

    pub(crate) const fn only_if(self, wanted: bool) -> Self {
        if wanted { self } else { Self::NONE }
    }

    pub(crate) const fn of(tree: &TreeInfo, mut list: &[Use], purpose: Purpose) -> Self {
        let mut uses = Self::NONE;
        while let [first, rest @ ..] = list {
            match (*first, purpose) {
                (Use::Keys { board, first, count, polled }, _) => {
                    uses.mask |= key_run(offset(tree, board as usize) + first as usize, count as usize);
                    uses.mask |= if polled && !matches!(purpose, Purpose::Write) { POLL } else { 0 };
                }
                (Use::Param(param), Purpose::Write) => uses.params |= 1 << param,
                (Use::Param(param), _) if !matches!(tree.params[param as usize].kind, ParamKind::Context) => {
                    uses.params |= 1 << param;
                }
                (Use::Param(_) | Use::Unknown, Purpose::Read) => uses.mask |= POLL,
                // What is written through a lent board is read from its record.
                _ => {}
            }
            list = rest;
        }
        uses
    }

    /// The uses of those arguments whose bits are in `named`.
    pub(crate) const fn of_args(tree: &TreeInfo, args: &[ArgInfo], named: u32, purpose: Purpose) -> Self {
        let (mut uses, mut index) = (Self::NONE, 0);
        while index < args.len() {
            if named >> index & 1 != 0 {
                let list = if matches!(purpose, Purpose::Write) { args[index].writes } else { args[index].reads };
                uses = uses.or(Self::of(tree, list, purpose));
            }
            index += 1;
        }
        uses
    }

    /// These uses of `callee`, as uses of the `caller` whose node `call` calls it.
    pub(crate) const fn lift(self, callee: &TreeInfo, caller: &TreeInfo, call: &NodeInfo, writes: bool) -> Self {
        let (mut lifted, mut params) = (Self::marks(self.mask & !KEYS), self.params);
        let mut board = 0;
        while board < callee.boards.len() {
            let (param, first) = (callee.boards[board].param as usize, offset(callee, board));
            let keys = self.mask & key_run(first, callee.boards[board].info.len());
            if keys != 0 && param < call.args.len() {
                match call.args[param].board {
                    Some(own) => {
                        lifted.mask |= rotate(keys, KEY_BITS - first % KEY_BITS + offset(caller, own as usize))
                    }
                    None => params |= 1 << param,
                }
            }
            board += 1;
        }
        while params != 0 {
            let param = params.trailing_zeros();
            params &= params - 1;
            let purpose = if writes { Purpose::Write } else { Purpose::Read };
            let mut arg = Self::of_args(caller, call.args, 1 << param, purpose);
            if matches!(callee.params[param as usize].kind, ParamKind::Fixed) {
                arg.mask &= !POLL;
            }
            lifted = lifted.or(arg);
        }
        lifted
    }

    /// These uses of the tree at `link`, in the root's numbers.
    pub(crate) const fn at(mut self, mut link: &Place<'_>, writes: bool) -> Mask {
        if self.is_empty() {
            return 0;
        }
        while let Some(call) = link.caller {
            self = self.lift(link.tree, call.link.tree, call.info(), writes);
            link = call.link;
        }
        // Nothing records the writes to a root's `Key` parameter.
        while self.params != 0 && !writes {
            if matches!(link.tree.params[self.params.trailing_zeros() as usize].kind, ParamKind::Key) {
                self.mask |= POLL;
            }
            self.params &= self.params - 1;
        }
        self.mask
    }
}

/// How the entries in one board's log become a [`Mask`].
#[derive(Clone, Copy)]
pub struct Placing {
    /// The root's number for the board's first key, unless the root does not know the board.
    first: Option<usize>,
    count: usize,
    /// The mask for all of the board's keys.
    pub(crate) all: Mask,
}

impl Placing {
    /// One for each board of the tree at `link`.
    pub(crate) const fn all_at(link: &Link) -> [Self; MAX_BOARDS] {
        let mut placings = [Self { first: None, count: 0, all: 0 }; MAX_BOARDS];
        let mut board = 0;
        while board < link.tree.boards.len() {
            let count = link.tree.boards[board].info.len();
            let all = Uses::marks(key_run(offset(link.tree, board), count)).at(link, true);
            placings[board] = Self { first: Self::first(link, board), count, all };
            board += 1;
        }
        placings
    }

    const fn first(link: &Link, board: usize) -> Option<usize> {
        let Some(call) = link.caller else { return Some(offset(link.tree, board)) };
        match call.info().args[link.tree.boards[board].param as usize].board {
            Some(own) => Self::first(call.link, own as usize),
            None => None,
        }
    }

    /// What was written since `cursor`. It is kept out of line, as most ticks need only a shortcut.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    pub(crate) fn since(&self, record: &Record, cursor: &Cursor) -> Mask {
        let mut keys = 0;
        if record.since(cursor, |entry| keys |= self.mask(entry)) { keys } else { self.all }
    }

    #[inline(always)]
    pub(crate) fn mask(&self, entry: u8) -> Mask {
        let key = entry as usize;
        match self.first {
            // An heir's key, which this tree does not know.
            _ if key >= self.count => 0,
            // A 32-bit core shifts a `u64` by calling a function.
            Some(first) if MARKS + first + self.count <= 32 => (1u32 << (MARKS + first + key)) as Mask,
            Some(first) if first + self.count <= KEY_BITS => 1 << (MARKS + first + key),
            Some(first) if entry < LATER_KEYS => key_bit(first + key),
            _ => self.all,
        }
    }
}

/// How many bytes store a mask over this many keys.
pub const fn mask_bytes(keys: usize) -> usize {
    if keys >= KEY_BITS { 8 } else { (MARKS + keys).div_ceil(8) }
}
