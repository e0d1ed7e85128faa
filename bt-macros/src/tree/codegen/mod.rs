//! From a checked [`Tree`] to Rust.
//!
//! All that the nodes do is in `bt-core`. The output nests its node types, gives each of the user's expressions a marker
//! type, and lists the nodes in a table. Apart from the struct, it is all inside one anonymous `const`.

mod calls;
mod gates;
mod guards;
mod header;
mod info;
mod items;
mod nodes;
mod outline;
mod piece;
mod saving;
mod scope;
mod signatures;
mod state;
mod table;

use super::ast::{Kind, Node, ParamKind, Tree};
use crate::errors::Errors;
use crate::generics::Split;
use crate::paths;
use crate::spot::disowned;
use header::Header;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::{collections::HashMap, hash::Hash};

struct Generator<'a> {
    tree: &'a Tree,
    errors: &'a mut Errors,
    header: Header,
    own: Split,
    lent: Split,
    /// The parameters' names.
    names: Vec<String>,
    clock: TokenStream,
    /// `__Shape`, with its generic arguments.
    shape: TokenStream,
    items: TokenStream,
    item_count: usize,
    node_count: usize,
    /// How many pieces have functions of their own.
    pieces_apart: usize,
    gates: gates::Gates,
    table: table::Table,
    state: state::Layout,
    /// The variables in scope, outermost first.
    variables: Vec<scope::Variable>,
    /// The context types in scope, outermost first, each with its variables' type.
    contexts: Vec<(TokenStream, TokenStream)>,
    /// For each parameter that is a board, whether user code is given it whole, and the callees that are given it.
    wholes: Vec<(bool, Vec<usize>)>,
    draws: bool,
}

pub fn generate(tree: &mut Tree, errors: &mut Errors) -> TokenStream {
    within_depth(tree, errors).unwrap_or_else(|| {
        errors.at(tree.name.span(), "this tree is nested too deeply for rustc: flatten some of its levels");
        tree.root = Node::broken(tree.name.span());
        within_depth(tree, errors).unwrap_or_default()
    })
}

/// Gives `None` for a tree that would overflow one of rustc's limits.
fn within_depth(tree: &Tree, errors: &mut Errors) -> Option<TokenStream> {
    let core = paths::core();
    let private = quote!(#core::__private);
    let clock = if tree.integer_clock { quote!(#private::u32) } else { quote!(#private::Duration) };
    let mut header = Header::new(tree);
    calls::require_generic_callees(tree, &tree.root, &mut header, &clock, &private, errors);
    let (own, lent) = (Split::of(&header.own), Split::of(&header.lent));
    let own_args = &own.args;
    let kept = tree.root.count(&|kind| matches!(kind, Kind::Keep(_) | Kind::When { on_value: Some(_), .. }));
    let mut generator = Generator {
        tree,
        errors,
        names: tree.params.iter().map(|param| crate::tokens::name(&param.name)).collect(),
        clock: if tree.integer_clock { quote!(__bt::u32) } else { quote!(__bt::Duration) },
        shape: quote!(__Shape #own_args),
        items: TokenStream::new(),
        item_count: 0,
        node_count: tree.root.count(&|_| true),
        pieces_apart: 0,
        gates: gates::Gates::default(),
        table: table::Table::default(),
        state: state::Layout::new(kept),
        variables: Vec::new(),
        contexts: Vec::new(),
        wholes: vec![(false, Vec::new()); tree.params.len()],
        draws: false,
        header,
        own,
        lent,
    };
    generator.check_boards();
    generator.push_context(quote!(()));
    let (root, data) = generator.in_region(|generator| generator.node(&tree.root));
    let nests = generator.nests(root.levels()?, root.levels_above_calls()?);
    generator.gates.items.extend(nests);
    Some(generator.finish(&root.ty, &data))
}

impl Generator<'_> {
    /// A name that no other generated item has.
    fn fresh(&mut self, prefix: &str) -> Ident {
        self.item_count += 1;
        format_ident!("__{prefix}{}", self.item_count)
    }

    /// Declares a type without values.
    fn marker(&mut self) -> Ident {
        let marker = self.fresh("E");
        self.items.extend(quote!(enum #marker {}));
        marker
    }

    /// How the alias `name` is written where it is used.
    fn aliased(&self, name: &Ident) -> TokenStream {
        let args = &self.own.args;
        quote!(#name #args)
    }

    /// Declares a type alias that takes the struct's generics.
    fn alias(&mut self, name: &Ident, ty: &TokenStream) {
        let (params, shape) = (disowned(self.own.params.clone()), &self.shape);
        let ty = if self.header.own.params.is_empty() { ty.clone() } else { quote!(__bt::Using<#ty, #shape>) };
        self.items.extend(quote!(type #name #params = #ty;));
    }

    /// The parameters that are boards: each one's index, and its index among the boards.
    fn boards(&self) -> impl Iterator<Item = (usize, u8)> + use<> {
        let params = self.tree.params.iter().enumerate();
        let boards =
            params.filter_map(
                |(index, param)| if let ParamKind::Board(_, board) = param.kind { Some((index, board)) } else { None },
            );
        boards.collect::<Vec<_>>().into_iter()
    }
}

/// A value for each key, in the order in which the keys were met.
struct Distinct<K, V = TokenStream> {
    indices: HashMap<K, usize>,
    values: Vec<V>,
}

impl<K, V> Default for Distinct<K, V> {
    fn default() -> Self {
        Self { indices: HashMap::new(), values: Vec::new() }
    }
}

impl<K: Eq + Hash, V> Distinct<K, V> {
    /// The index of the key's value, which is made if the key is new.
    fn index(&mut self, key: K, make: impl FnOnce(&K) -> V) -> usize {
        *self.indices.entry(key).or_insert_with_key(|key| {
            self.values.push(make(key));
            self.values.len() - 1
        })
    }
}

/// An integer literal without a suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Joins `items` into a balanced tree of pairs, or gives `None` if there are none.
fn balanced(items: &[TokenStream], pair: &impl Fn(TokenStream, TokenStream) -> TokenStream) -> Option<TokenStream> {
    match items {
        [] => None,
        [only] => Some(only.clone()),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            Some(pair(balanced(left, pair)?, balanced(right, pair)?))
        }
    }
}

/// The way to one of `count` items in such a tree. True is right.
fn way_to(mut index: usize, mut count: usize) -> Vec<bool> {
    let mut way = Vec::new();
    while count > 1 {
        let half = count / 2;
        way.push(index >= half);
        (index, count) = if index >= half { (index - half, count - half) } else { (index, half) };
    }
    way
}
