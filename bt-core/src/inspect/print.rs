//! Where a running tree is, as text. Neither printer allocates.

use super::{Node, NodeRef};
use crate::Tree;
use core::fmt;

/// A tree's active nodes on one line, without their attributes. Lanes are set side by side, as in `[one | other]`.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Nap() { sequence { wait(1s), race { wait(2s), idle } } } }
///
/// let mut nap = Nap::new();
/// nap.tick(Duration::ZERO);
/// assert_eq!(nap.active_path().to_string(), "sequence > wait(1s)");
/// nap.tick(Duration::from_secs(1));
/// assert_eq!(nap.active_path().to_string(), "sequence > race > [wait(2s) | idle]");
/// ```
pub struct ActivePath<'a, T>(pub(crate) &'a T);

impl<T: Tree> ActivePath<'_, T> {
    fn write_below(&self, holder: Option<NodeRef>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_child = |node: NodeRef| !node.role().is_attribute() && node.holder() == holder;
        let mut lanes = 0;
        self.0.visit_active(|node| lanes += usize::from(is_child(node)));
        let mut separator = match holder {
            None => "",
            Some(_) if lanes > 1 => " > [",
            Some(_) => " > ",
        };
        let mut result = Ok(());
        self.0.visit_active(|node| {
            if result.is_ok() && is_child(node) {
                result = write!(f, "{separator}{node}").and_then(|()| self.write_below(Some(node), f));
                separator = " | ";
            }
        });
        result.and_then(|()| f.write_str(if lanes > 1 { "]" } else { "" }))
    }
}

impl<T: Tree> fmt::Display for ActivePath<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_below(None, f)
    }
}

/// A whole tree, with one node or attribute on each line, in order of priority. An active one's line starts with `*`.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Nap(tired: bool) { selector { #[when(tired)] wait(1s), idle } } }
///
/// let mut nap = Nap::new();
/// nap.tick(Duration::ZERO, true);
/// assert_eq!(nap.outline().to_string(), "\
/// * selector
/// * ├─ when(tired)
/// * │  wait(1s)
///   └─ idle
/// ");
/// ```
pub struct Outline<'a, T>(pub(crate) &'a T);

impl<T: Tree> fmt::Display for Outline<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::INFO.try_visit(&mut |node| {
            f.write_str(if self.0.is_active(node) { "* " } else { "  " })?;
            indent(node, true, f)?;
            writeln!(f, "{node}")
        })
    }
}

/// Draws the branches to the left of `node`'s own line, or of a line below it.
fn indent(node: Node<'_>, own: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(parent) = node.parent() else { return Ok(()) };
    indent(parent, false, f)?;
    f.write_str(match (own, node.next_sibling()) {
        _ if parent.role().is_attribute() => "",
        (true, Some(_)) => "├─ ",
        (true, None) => "└─ ",
        (false, Some(_)) => "│  ",
        (false, None) => "   ",
    })
}
