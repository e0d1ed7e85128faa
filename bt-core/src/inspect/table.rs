//! The packed form in which `tree!` writes a [`TreeInfo`].
//!
//! Checking a struct literal for each node would take rustc as long as checking the user's own expressions. Numbers
//! cost next to nothing, and are unpacked only when a build needs the nodes.

use super::{AbortMode, ArgInfo, NodeInfo, NodeKind, Reach, TreeInfo, Use};

/// What many nodes have in common: `kind`, `abort`, `reach` and `callee`.
pub type Style = (NodeKind, AbortMode, Reach, Option<&'static TreeInfo>);

/// Gives a tree's table. `Lazy` means nothing, but `cargo check` evaluates whatever is not generic.
pub trait Tabled<Lazy> {
    const LISTS: Lists;
    const TABLE: Table;
}

/// A tree's static data.
pub struct Table {
    /// All but the nodes.
    pub tree: TreeInfo,
    /// Each distinct style.
    pub styles: &'static [Style],
    /// Each distinct `args`. They are no slices of one array, which rustc would convert anew for each call.
    pub calls: &'static [&'static [ArgInfo]],
    /// Each node's `label`.
    pub labels: &'static [&'static str],
    /// Each node's `line`.
    pub lines: &'static [u32],
    /// For each node, 16 bits each from the lowest: `end`, `flag`, `slot`, `holds`, and the indices of its style,
    /// `reads`, `writes` and `args`.
    pub nodes: &'static [u128],
}

/// Each distinct `reads` or `writes`, one after another.
pub struct Lists {
    /// The items of them all.
    pub uses: &'static [Use],
    /// Where each begins, and where the last ends.
    pub bounds: &'static [u32],
}

impl Lists {
    /// The items of `distinct` that have these indices.
    pub const fn pick<const N: usize>(distinct: &[Use], indices: &[u32; N]) -> [Use; N] {
        let (mut uses, mut at) = ([Use::Unknown; N], 0);
        while at < N {
            uses[at] = distinct[indices[at] as usize];
            at += 1;
        }
        uses
    }

    /// An argument with the lists that have these indices.
    pub const fn arg(&self, board: Option<u8>, reads: usize, writes: usize) -> ArgInfo {
        ArgInfo { board, reads: self.get(reads), writes: self.get(writes) }
    }

    const fn get(&self, index: usize) -> &'static [Use] {
        match (self.bounds[index] as usize, self.bounds[index + 1] as usize) {
            (start, end) if start == end => &[],
            (start, end) => self.uses.split_at(end).0.split_at(start).1,
        }
    }
}

pub trait Unpack<T> {
    const INFO: &'static TreeInfo;
}

/// How many nodes a table has.
pub struct Length<const N: usize>;

impl<T: Tabled<()>, const N: usize> Unpack<T> for Length<N> {
    const INFO: &'static TreeInfo = &TreeInfo { nodes: &T::TABLE.unpack::<N>(&T::LISTS), ..T::TABLE.tree };
}

const BLANK: NodeInfo = NodeInfo {
    kind: NodeKind::Expression,
    label: "",
    line: 0,
    end: 0,
    abort: AbortMode::None,
    reach: Reach::Ends,
    reads: &[],
    writes: &[],
    args: &[],
    callee: None,
    flag: 0,
    slot: 0,
    holds: 0,
};

impl Table {
    const fn unpack<const N: usize>(&self, lists: &Lists) -> [NodeInfo; N] {
        let (mut nodes, mut id) = ([BLANK; N], 0);
        while id < N {
            let number = self.nodes[id];
            let (kind, abort, reach, callee) = self.styles[(number >> 64) as u16 as usize];
            nodes[id] = NodeInfo {
                kind,
                abort,
                reach,
                callee,
                label: self.labels[id],
                line: self.lines[id],
                end: number as u16,
                flag: (number >> 16) as u16,
                slot: (number >> 32) as u16,
                holds: (number >> 48) as u16,
                reads: lists.get((number >> 80) as u16 as usize),
                writes: lists.get((number >> 96) as u16 as usize),
                args: self.calls[(number >> 112) as usize],
            };
            id += 1;
        }
        nodes
    }
}
