//! Names for nodes, through subtree calls.

use super::{NodeInfo, TreeInfo};
use core::fmt;

/// A tree at one place in a root tree: the root itself, or one call of a subtree.
#[derive(Debug)]
pub struct Link {
    /// The tree.
    pub tree: &'static TreeInfo,
    /// The node that calls it.
    pub caller: Option<NodeRef>,
}

/// A node of a root tree, or of a subtree that it calls.
#[derive(Clone, Copy)]
pub struct NodeRef {
    /// The tree that it is written in.
    pub link: &'static Link,
    /// Its index there.
    pub id: u16,
}

impl NodeRef {
    /// Its static data.
    pub const fn info(self) -> &'static NodeInfo {
        &self.link.tree.nodes[self.id as usize]
    }
}

impl fmt::Debug for NodeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at {}:{}", self.info().label, self.link.tree.file, self.info().line)
    }
}
