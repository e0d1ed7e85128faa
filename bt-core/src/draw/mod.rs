//! Pictures of a tree, as Mermaid or Graphviz source. Neither needs an allocator.
//!
//! Both show subtrees in place, and stack attributes on their node. Each row starts with its priority number. An
//! observer lists the numbers that it can pre-empt.

mod graphviz;
mod mermaid;

pub use graphviz::Graphviz;
pub use mermaid::Mermaid;

use crate::inspect::{AbortMode, Node, OneLine, Role, TreeInfo};
use core::fmt::{self, Write};

/// The column after which a label is broken at its next space.
const WRAP: usize = 34;

impl TreeInfo {
    /// Prints the tree as a Mermaid flowchart.
    pub const fn mermaid(&'static self) -> Mermaid {
        Mermaid(self)
    }

    /// Prints the tree in Graphviz's DOT language.
    pub const fn graphviz(&'static self) -> Graphviz {
        Graphviz(self)
    }
}

/// The text colour and the fill of a role.
const fn colours(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Composite => ("#1a2230", "#e3e8f0"),
        Role::Subtree => ("#1a2230", "#fdf0cf"),
        Role::Leaf => ("#1a2230", "#ffffff"),
        Role::Guard => ("#1a4fb4", "#e3edff"),
        Role::Service => ("#09665f", "#dcf5f1"),
        Role::Decorator => ("#6234bd", "#eee7fd"),
    }
}

/// A node with the attributes that are stacked on it.
#[derive(Clone, Copy)]
struct Card<'a>(Node<'a>);

impl<'a> Card<'a> {
    fn each(tree: &'static TreeInfo, mut draw: impl FnMut(Card<'_>) -> fmt::Result) -> fmt::Result {
        tree.try_visit(&mut |node| if node.role().is_attribute() { Ok(()) } else { draw(Card(node)) })
    }

    fn parent(self) -> Option<Self> {
        self.0.holder().map(Self)
    }

    /// Its attributes from the top, and then its node.
    fn rows(self) -> impl Iterator<Item = Node<'a>> {
        let top = self.0.ancestors().take_while(|node| node.role().is_attribute()).last().unwrap_or(self.0);
        (top.id..=self.0.id).map(move |id| Node { id, ..top })
    }
}

/// Its name in a diagram.
impl fmt::Display for Card<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n{}", self.0.priority())
    }
}

/// Writes a row's text in a diagram's own notation.
struct Label<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    escape: fn(char, &mut fmt::Formatter<'_>) -> fmt::Result,
    column: usize,
}

impl Label<'_, '_> {
    fn write(mut self, row: Node<'_>) -> fmt::Result {
        let abort = row.info().abort;
        if abort == AbortMode::None {
            return write!(self, "{row}");
        }
        write!(self, "{}", OneLine(row.label()))?;
        self.break_line()?;
        write!(self, "abort = {}", abort.name())?;
        for (at, first) in row.reach_starts().enumerate() {
            let (first, end) = (first.priority(), first.parent().map_or(0, |selector| selector.span().end));
            write!(self, "{} {first}", if at == 0 { " · pre-empts" } else { "," })?;
            if end > first + 1 {
                write!(self, "–{}", end - 1)?;
            }
        }
        Ok(())
    }

    fn break_line(&mut self) -> fmt::Result {
        self.column = 0;
        self.out.write_str("<br/>")
    }
}

impl Write for Label<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| {
            self.column += 1;
            if c == ' ' && self.column > WRAP { self.break_line() } else { (self.escape)(c, self.out) }
        })
    }
}
