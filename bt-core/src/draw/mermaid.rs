//! The export for Mermaid.

use super::{Card, Label, colours};
use crate::inspect::{Role, TreeInfo};
use core::fmt::{self, Write};

/// A tree as a Mermaid flowchart, for a `mermaid` block in Markdown.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Nap() { sequence { wait(1s), idle } } }
///
/// let chart = Nap::INFO.mermaid().to_string();
/// assert!(chart.contains("flowchart LR") && chart.contains("n0 --- n2"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mermaid(pub(super) &'static TreeInfo);

impl fmt::Display for Mermaid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "---\nconfig: {{ flowchart: {{ wrappingWidth: 480, nodeSpacing: 24 }} }}\n---\nflowchart LR")?;
        Card::each(self.0, |card| {
            write!(f, "  {card}(\"")?;
            for row in card.rows() {
                let (open, close) = if row.role().is_attribute() { ("<i>", "</i><br/>") } else { ("<b>", "</b>") };
                write!(f, "{open}{} · ", row.priority())?;
                Label { out: f, escape, column: 0 }.write(row)?;
                f.write_str(close)?;
            }
            writeln!(f, "\"):::{}", card.0.role().name())?;
            card.parent().map_or(Ok(()), |parent| writeln!(f, "  {parent} --- {card}"))
        })?;
        [Role::Composite, Role::Subtree, Role::Leaf].into_iter().try_for_each(|role| {
            let (text, fill) = colours(role);
            writeln!(f, "  classDef {} color:{text},fill:{fill},stroke:#aab4c4,text-align:left", role.name())
        })
    }
}

/// A label passes through Mermaid's own syntax, Markdown and HTML, so only what is inert in all three is left as it is.
fn escape(c: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match c {
        // Mermaid looks for `\n`, `$$` and `fa:` after it has decoded the entities.
        '\\' | '$' | ':' => write!(f, "#{};<wbr/>", u32::from(c)),
        _ if c.is_ascii_punctuation() && !"(),.=".contains(c) => write!(f, "#{};", u32::from(c)),
        _ => f.write_char(c),
    }
}
