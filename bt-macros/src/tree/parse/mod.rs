//! From tokens to a [`Tree`]. A part with a mistake is reported and replaced, and parsing goes on after it.

mod attribute;
mod call;
mod header;
mod node;
mod options;

use super::ast::{Kind, Node, Tree};
use crate::cfg::Cfgs;
use crate::errors::Errors;
use crate::tokens::{list, nested_beyond, stream};
use proc_macro2::{Delimiter, TokenTree};

/// The stages recurse into brackets, and must not run out of stack.
const MAX_BRACKETS: usize = 256;

struct Parser<'a> {
    cfgs: &'a mut Cfgs,
    errors: &'a mut Errors,
    /// How many composites are open.
    depth: usize,
}

/// Parses one declaration. Gives `None` if it is configured out, and an error if nothing can be made of it.
pub fn tree(tokens: &[TokenTree], cfgs: &mut Cfgs, errors: &mut Errors) -> syn::Result<Option<Tree>> {
    if let Some(span) = nested_beyond(stream(tokens), MAX_BRACKETS) {
        return Err(syn::Error::new(span, format!("brackets nest {MAX_BRACKETS} deep at most")));
    }
    let (head, body) = match tokens {
        [head @ .., TokenTree::Group(body)] if body.delimiter() == Delimiter::Brace => (head, Some(body)),
        _ => (tokens, None),
    };
    let mut parser = Parser { cfgs, errors, depth: 0 };
    let Some(mut tree) = parser.header(stream(head))? else { return Ok(None) };
    let Some(body) = body else {
        parser.errors.at(tree.name.span(), "this tree has no body: add its root node in braces");
        return Ok(Some(tree));
    };
    let mut roots: Vec<_> = parser.children(&list(body.stream()), None).into_iter().map(|(node, _)| node).collect();
    if let Some(&Node { span, .. }) = roots.get(1) {
        parser.errors.at(span, "a tree has one root node: put these in a `sequence { .. }` or a `selector { .. }`");
        tree.root = Node { kind: Kind::Selector, children: roots, ..Node::broken(span) };
    } else if let Some(root) = roots.pop() {
        tree.root = root;
    } else {
        parser.errors.at(body.span(), "a tree needs a root node, such as `selector { .. }`");
    }
    Ok(Some(tree))
}
