//! From tokens to a [`Tree`]. A part with a mistake is reported and replaced, and parsing goes on after it.

mod attribute;
mod boundary;
mod call;
mod condition;
mod header;
mod leaf;
mod node;
mod options;
mod rust_attribute;
mod stray;
mod variable;

use super::ast::{Param, Tree};
use super::hints::Hints;
use crate::cfg::Cfgs;
use crate::errors::Errors;
use crate::tokens::{list, nested_beyond, stream};
use proc_macro2::{Delimiter, TokenTree};
use std::mem::take;

/// The stages recurse into brackets, and must not run out of stack.
const MAX_BRACKETS: usize = 256;

struct Parser<'a> {
    cfgs: &'a mut Cfgs,
    errors: &'a mut Errors,
    /// How many composites are open.
    depth: usize,
    params: Vec<Param>,
    /// The attributes and patterns above the node that is being read, which may bind names for it.
    above: Vec<TokenTree>,
    /// The `#[allow]`s that were written where they cannot stand.
    allows: Vec<syn::Attribute>,
    hints: Hints,
}

impl Parser<'_> {
    /// Reads what stands below these attributes, or this pattern.
    fn below<T>(&mut self, above: impl Iterator<Item = TokenTree>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.above.len();
        self.above.extend(above);
        let read = read(self);
        self.above.truncate(outer);
        read
    }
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
    let mut parser = Parser {
        cfgs,
        errors,
        depth: 0,
        params: Vec::new(),
        above: Vec::new(),
        allows: Vec::new(),
        hints: Hints::default(),
    };
    let Some(mut tree) = parser.header(stream(head))? else { return Ok(None) };
    let Some(body) = body else {
        parser.errors.at(tree.name.span(), "this tree has no body: add its root node in braces");
        return Ok(Some(tree));
    };
    (parser.params, parser.hints) = (take(&mut tree.params), Hints::new(&tree.generics));
    match parser.single(&list(body.stream()), "a tree has one root node") {
        Some(root) => tree.root = root,
        None => parser.errors.at(body.span(), "a tree needs a root node, such as `selector { .. }`"),
    }
    tree.attributes.extend(parser.allows);
    (tree.params, tree.hints) = (parser.params, parser.hints.items(tokens));
    Ok(Some(tree))
}
