//! Nodes as users see them, through subtree calls.

use super::{AbortMode, NodeInfo, NodeKind, Reach, TreeInfo};
use core::fmt::{self, Write};
use core::iter::successors;

/// A tree at one place in a root tree: the root itself, or one call of a subtree.
#[doc(hidden)]
#[derive(Debug)]
pub struct Place<'a> {
    pub(crate) tree: &'static TreeInfo,
    pub(crate) caller: Option<Node<'a>>,
}

#[doc(hidden)]
pub type Link = Place<'static>;

/// A node of a root tree, or of a subtree that it calls. An attribute is a node with one child.
///
/// Two calls of one subtree have different nodes. It prints as its label, on one line, with a guard's abort mode.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Nap(tired: bool) { selector { #[when(tired, abort = both)] wait(1s), idle } } }
///
/// let mut nodes = Vec::new();
/// Nap::INFO.visit(|node| nodes.push(format!("{} {node}", node.priority())));
/// assert_eq!(nodes, ["0 selector", "1 when(tired, abort = both)", "2 wait(1s)", "3 idle"]);
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) link: &'a Place<'a>,
    pub(crate) id: u16,
}

/// A [`Node`] that a running tree has named, which can be kept.
///
/// ```
/// use bt_core::{inspect::NodeRef, prelude::*};
///
/// tree! { struct Kettle() { sequence { wait(90s), idle } } }
///
/// let (mut kettle, mut leaf) = (Kettle::new(), None::<NodeRef>);
/// kettle.tick(Duration::ZERO);
/// kettle.visit_active(|node| leaf = Some(node));
/// assert_eq!(leaf.unwrap().label(), "wait(90s)");
/// ```
pub type NodeRef = Node<'static>;

/// The families of [`NodeKind`].
///
/// ```
/// use bt_core::{inspect::Role, prelude::*};
///
/// tree! { struct Nap() { #[forever] wait(1s) } }
///
/// let mut roles = Vec::new();
/// Nap::INFO.visit(|node| roles.push(node.role()));
/// assert_eq!(roles, [Role::Decorator, Role::Leaf]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It chooses among children.
    Composite,
    /// A task, an expression or a built-in leaf.
    Leaf,
    /// A call of another tree, whose root is its child.
    Subtree,
    /// An attribute with a condition, or an arm of a `match`.
    Guard,
    /// A service.
    Service,
    /// Any other attribute.
    Decorator,
}

impl Role {
    /// Is it stacked on the node below it?
    pub const fn is_attribute(self) -> bool {
        matches!(self, Self::Guard | Self::Service | Self::Decorator)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Composite => "composite",
            Self::Leaf => "leaf",
            Self::Subtree => "subtree",
            Self::Guard => "guard",
            Self::Service => "service",
            Self::Decorator => "decorator",
        }
    }
}

impl TreeInfo {
    /// Calls `visit` with each node, in order of priority, subtrees included.
    pub fn visit(&'static self, mut visit: impl FnMut(Node<'_>)) {
        let _ = self.try_visit(&mut |node| {
            visit(node);
            Ok(())
        });
    }

    pub(crate) fn try_visit(&'static self, visit: &mut dyn FnMut(Node<'_>) -> fmt::Result) -> fmt::Result {
        Place { tree: self, caller: None }.try_visit(visit)
    }

    /// Is this the same declaration? A table is a constant, and may have several addresses.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let mark = |tree: &Self| (tree.name, tree.file, tree.nodes.len(), tree.nodes.first().map(|root| root.line));
        core::ptr::eq(self, other) || mark(self) == mark(other)
    }

    /// How many nodes it has, those of its subtrees included.
    pub fn node_count(&self) -> usize {
        expanded(self.nodes)
    }
}

impl Place<'_> {
    fn try_visit(&self, visit: &mut dyn FnMut(Node<'_>) -> fmt::Result) -> fmt::Result {
        for (id, info) in (0..).zip(self.tree.nodes) {
            let node = Node { link: self, id };
            visit(node)?;
            if let Some(tree) = info.callee {
                Place { tree, caller: Some(node) }.try_visit(visit)?;
            }
        }
        Ok(())
    }
}

fn expanded(nodes: &[NodeInfo]) -> usize {
    nodes.len() + nodes.iter().filter_map(|node| node.callee).map(TreeInfo::node_count).sum::<usize>()
}

impl<'a> Node<'a> {
    /// Its entry in its tree's table.
    pub const fn info(self) -> &'static NodeInfo {
        &self.link.tree.nodes[self.id as usize]
    }

    /// The tree that it is written in.
    pub const fn tree(self) -> &'static TreeInfo {
        self.link.tree
    }

    /// Its source text, without its children and options.
    pub const fn label(self) -> &'static str {
        self.info().label
    }

    /// What it is.
    pub const fn kind(self) -> NodeKind {
        self.info().kind
    }

    /// Its source file.
    pub const fn file(self) -> &'static str {
        self.link.tree.file
    }

    /// Its source line.
    pub const fn line(self) -> u32 {
        self.info().line
    }

    /// The family of its kind.
    pub fn role(self) -> Role {
        use NodeKind::*;
        match self.kind() {
            Selector | Sequence | SimpleParallel | Parallel | Race | Match | Random | Shuffle | Utility | Composite => {
                Role::Composite
            }
            When | On | Cooldown | Chance | Arm => Role::Guard,
            Service => Role::Service,
            _ if self.info().callee.is_some() => Role::Subtree,
            _ if self.info().end == self.id + 1 => Role::Leaf,
            _ if self.info().abort != AbortMode::None => Role::Guard,
            _ => Role::Decorator,
        }
    }

    /// Its place in the root tree's source order, from 0, with subtrees expanded. A lower number is a higher priority.
    pub fn priority(self) -> usize {
        self.count_before(self.id)
    }

    /// The priority numbers of itself and of all that is below it.
    pub fn span(self) -> core::ops::Range<usize> {
        self.priority()..self.count_before(self.info().end)
    }

    fn count_before(self, id: u16) -> usize {
        self.link.caller.map_or(0, |call| call.priority() + 1) + expanded(&self.link.tree.nodes[..id.into()])
    }

    /// The node or attribute just above it. For a subtree's root, that is the call.
    pub fn parent(self) -> Option<Self> {
        let mut earlier = (0..self.id).rev().map(|id| Self { id, ..self });
        earlier.find(|node| node.info().end > self.id).or(self.link.caller)
    }

    /// Its parent, that one's parent, and so on to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    /// The nearest ancestor that is no attribute.
    pub(crate) fn holder(self) -> Option<Self> {
        self.ancestors().find(|node| !node.role().is_attribute())
    }

    /// Its parent's next child.
    pub fn next_sibling(self) -> Option<Self> {
        let id = self.info().end;
        (self.id != 0 && id < self.parent()?.info().end).then_some(Self { id, ..self })
    }

    /// The branches of lower priority that this observer can pre-empt, nearest first.
    pub fn reach(self) -> impl Iterator<Item = Self> {
        self.reach_starts().flat_map(|first| successors(Some(first), |branch| branch.next_sibling()))
    }

    /// The first branch that it can pre-empt in each selector.
    pub(crate) fn reach_starts(self) -> impl Iterator<Item = Self> {
        self.pre_empting_branches().filter_map(Self::next_sibling)
    }

    /// In each selector that it reaches, the child that holds it.
    pub(crate) fn pre_empting_branches(self) -> impl Iterator<Item = Self> {
        let climb = |child: &Self| {
            child.parent().filter(|parent| match parent.kind() {
                NodeKind::Sequence => child.id == parent.id + 1,
                _ => child.id == 0 || parent.info().reach != Reach::Ends,
            })
        };
        successors(self.info().abort.aborts_lower().then_some(self), climb)
            .filter(|child| child.parent().is_some_and(|parent| parent.kind() == NodeKind::Selector))
    }

    /// A `when`'s condition, or any other node's label.
    pub(crate) fn condition(self) -> &'static str {
        let inside = self.label().strip_prefix("when(").and_then(|rest| rest.strip_suffix(')'));
        inside.filter(|_| self.kind() == NodeKind::When).unwrap_or(self.label())
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.link.caller == other.link.caller && self.tree().is(other.tree())
    }
}

impl Eq for Node<'_> {}

/// Text with its control characters escaped, so that it stays on its line and cannot drive a terminal.
pub(crate) struct OneLine<'a>(pub &'a str);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            true => write!(f, "{}", c.escape_default()),
            false => f.write_char(c),
        })
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.info().abort, self.label().strip_suffix(')')) {
            (AbortMode::None, _) if self.kind() == NodeKind::Arm => write!(f, "{} =>", OneLine(self.label())),
            (AbortMode::None, _) | (_, None) => OneLine(self.label()).fmt(f),
            (mode, Some(open)) => write!(f, "{}, abort = {})", OneLine(open), mode.name()),
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at {}:{}", OneLine(self.label()), self.file(), self.line())
    }
}
