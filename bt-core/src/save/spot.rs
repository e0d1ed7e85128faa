//! Checks what a save holds against the tree's nodes.

use crate::exec::start;
use crate::inspect::TreeInfo;
use crate::state::Pos;
use core::ops::Range;

/// The node whose state is being loaded.
#[derive(Clone, Copy)]
pub struct Spot {
    pub(super) tree: &'static TreeInfo,
    pub(super) node: u16,
    /// Its lane's place.
    pub(super) at: Pos,
    /// The variant to load, counted from 1.
    pub(super) variant: u16,
}

impl Spot {
    pub(super) fn root(tree: &'static TreeInfo) -> Self {
        Self { tree, node: 0, at: 0, variant: 0 }
    }

    /// The node and its descendants.
    pub(super) fn branch(&self) -> Range<u16> {
        self.node..self.tree.nodes.get(usize::from(self.node)).map_or(self.node, |node| node.end)
    }

    pub(super) fn descendants(&self) -> Range<u16> {
        self.node + 1..self.branch().end
    }

    /// Can a lane that runs this branch be at, or be leaving for, this place?
    pub(super) fn has(&self, place: Pos) -> bool {
        node_at(place).is_none_or(|node| self.branch().contains(&node))
    }

    /// Is the lane at this node itself, and not below it?
    pub(super) fn is_innermost(&self) -> bool {
        node_at(self.at) == Some(self.node)
    }

    /// The outermost of `nodes` that holds state on the way to the lane's place, and whether it must hold it now. The
    /// node that the lane is at may hold nothing: a `wait` for ever does not.
    pub(super) fn holder(&self, nodes: Range<u16>) -> Option<(Self, bool)> {
        let innermost = node_at(self.at)?;
        (nodes.start..nodes.end.min(innermost + 1)).find_map(|node| {
            let info = self.tree.nodes.get(usize::from(node))?;
            let holds = info.holds != 0 && innermost < info.end && self.at > start(node);
            holds.then_some((Self { node, variant: info.holds, ..*self }, node != innermost))
        })
    }
}

/// The node that has this place.
fn node_at(place: Pos) -> Option<u16> {
    Some(place.checked_sub(start(0))? / (start(1) - start(0)))
}
