//! The export for Graphviz.

use super::{Card, Label, colours};
use crate::inspect::{Node, Role, TreeInfo};
use core::fmt::{self, Write};

/// A tree in the DOT language, for `dot -Tsvg`. A dashed arrow leads from a branch that holds an observer to the first
/// branch that it can pre-empt.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Nap() { sequence { wait(1s), idle } } }
///
/// let dot = Nap::INFO.graphviz().to_string();
/// assert!(dot.starts_with("strict digraph \"Nap\" {") && dot.contains("n0 -> n2:w"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graphviz(pub(super) &'static TreeInfo);

const DEFAULTS: &str = r##"  graph [rankdir=LR, nodesep=0.3, ranksep=0.7, pad=0.2, bgcolor="white"]
  node [shape=plain, fontname="Helvetica", fontsize=12]
  edge [color="#7d899c", penwidth=1.3, arrowhead=none]"##;

impl fmt::Display for Graphviz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "strict digraph \"{}\" {{\n{DEFAULTS}", self.0.name)?;
        Card::each(self.0, |card| {
            table(card, f)?;
            card.parent().map_or(Ok(()), |parent| writeln!(f, "  {parent} -> {card}:w"))
        })?;
        // Unseen edges keep siblings in their order. In a strict graph, naming one again only changes its style.
        writeln!(f, r#"  edge [color="{}", arrowhead=vee, arrowsize=0.7]"#, colours(Role::Guard).0)?;
        self.0.try_visit(&mut |node| {
            to_next_sibling(node, "invis", f)?;
            node.pre_empting_branches().try_for_each(|branch| to_next_sibling(branch, "dashed", f))
        })?;
        writeln!(f, "}}")
    }
}

fn to_next_sibling(node: Node<'_>, style: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(next) = node.next_sibling() else { return Ok(()) };
    writeln!(f, "  {{ rank=same {} -> {} [style={style}] }}", card_of(node), card_of(next))
}

/// The card that a node or attribute is on.
fn card_of(mut node: Node<'_>) -> Card<'_> {
    while node.role().is_attribute() {
        node.id += 1;
    }
    Card(node)
}

fn table(card: Card<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(
        f,
        r##"  {card} [label=<<table border="1" color="#aab4c4" cellborder="0" cellspacing="0" cellpadding="5">"##
    )?;
    for row in card.rows() {
        let (text, fill) = colours(row.role());
        write!(
            f,
            r##"    <tr><td bgcolor="{fill}"><font color="#6b778a" point-size="10">{}</font></td>"##,
            row.priority()
        )?;
        write!(f, r#"<td bgcolor="{fill}" align="left" balign="left"><font color="{text}">"#)?;
        Label { out: f, escape, column: 0 }.write(row)?;
        writeln!(f, "</font></td></tr>")?;
    }
    writeln!(f, "  </table>>]")
}

fn escape(c: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match c {
        // Graphviz would take `\N` for the node's name.
        '\\' => f.write_str(r"\\"),
        '&' | '<' | '>' | '"' | '[' | ']' => write!(f, "&#{};", u32::from(c)),
        _ => f.write_char(c),
    }
}
