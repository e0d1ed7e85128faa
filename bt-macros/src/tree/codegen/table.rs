//! Packs the nodes' static data, in the form that `Table` in `bt-core` describes.

use super::info::{Arg, Entry, Use};
use super::outline::Outline;
use super::state::Callee;
use super::{Distinct, number};
use crate::tree::ast::{Kind, Node};
use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;

struct Row {
    label: String,
    line: Span,
    fields: [usize; 8],
}

#[derive(Default)]
pub struct Table {
    /// In source order. A node's is filled in once its children have theirs.
    rows: Vec<Option<Row>>,
    /// The value of each key that is named, by its board and name.
    names: Distinct<(u8, String)>,
    styles: Distinct<String>,
    lists: Distinct<BTreeSet<Use>>,
    calls: Distinct<Vec<Arg>>,
    pub outline: Outline,
}

fn list(uses: &BTreeSet<Use>) -> TokenStream {
    let each = uses.iter().map(|item| match *item {
        Use::Named(index) => {
            let constant = format_ident!("U{index}");
            quote!(Self::#constant)
        }
        Use::Lent(board) => quote!(__bt::Use::Lent(#board)),
        Use::Param(param) => {
            let param = number(param);
            quote!(__bt::Use::Param(#param))
        }
        Use::Unknown => quote!(__bt::Use::Unknown),
    });
    quote!(&[#(#each),*])
}

fn call(args: &[Arg]) -> TokenStream {
    let each = args.iter().map(|Arg { board, access }| {
        let board = board.map_or_else(|| quote!(__bt::None), |board| quote!(__bt::Some(#board)));
        let (reads, writes) = (list(&access.reads), list(&access.writes));
        quote!(__bt::ArgInfo { board: #board, reads: #reads, writes: #writes })
    });
    quote!(&[#(#each),*])
}

impl Table {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// A key of the board with this index, which holds `values`.
    pub fn named(&mut self, board: u8, values: &TokenStream, key: String) -> Use {
        let found =
            |(_, key): &(u8, String)| quote!(__bt::Use::named(#board, <#values as __bt::Blackboard>::INFO, #key));
        Use::Named(self.names.index((board, key), found))
    }

    /// Gives a node its index.
    pub fn open(&mut self) -> Entry {
        self.rows.push(None);
        self.outline.open();
        Entry { id: self.rows.len() - 1, ..Entry::default() }
    }

    pub fn close(&mut self, node: &Node, entry: Entry, callees: &[Callee]) {
        let (style, holds) = (self.style(node, &entry, callees), self.outline.close(&node.kind));
        let (reads, writes) = (self.lists.index(entry.access.reads, list), self.lists.index(entry.access.writes, list));
        let args = self.calls.index(entry.args, |args| call(args));
        let fields = [self.len(), entry.flag, entry.slot, holds, style, reads, writes, args];
        self.rows[entry.id] = Some(Row { label: node.label.clone(), line: node.line, fields });
    }

    fn style(&mut self, node: &Node, entry: &Entry, callees: &[Callee]) -> usize {
        let (kind, abort) = (node.kind.name(), node.kind.abort());
        let abort = match (abort.own, abort.lower.is_some()) {
            (true, true) => "Both",
            (true, false) => "Own",
            (false, true) => "LowerPriority",
            (false, false) => "None",
        };
        let decorator = entry.decorator.as_ref().map(TokenStream::to_string);
        self.styles.index(format!("{kind} {abort} {:?} {decorator:?}", entry.callee), |_| {
            let reach = match (&node.kind, &entry.decorator) {
                (_, Some(ty)) => quote!(__bt::reach_of::<#ty>()),
                (Kind::Selector | Kind::Sequence | Kind::When { .. } | Kind::On { .. } | Kind::Cooldown { .. }, _) => {
                    quote!(__bt::Reach::Passes)
                }
                (Kind::Service { .. }, _) => quote!(__bt::Reach::Starts),
                _ => quote!(__bt::Reach::Ends),
            };
            let callee = entry.callee.map(|callee| &callees[callee].kind);
            let callee = callee.map_or_else(|| quote!(__bt::None), |kind| quote!(#kind::TREE));
            let (kind, abort) = (format_ident!("{kind}"), format_ident!("{abort}"));
            quote!((__bt::NodeKind::#kind, __bt::AbortMode::#abort, #reach, #callee))
        })
    }

    /// A constant for each name, so that it is looked up once.
    pub fn constants(&self) -> TokenStream {
        let (names, values) = ((0..).map(|index: usize| format_ident!("U{index}")), &self.names.values);
        values.iter().zip(names).map(|(value, name)| quote!(const #name: __bt::Use = #value;)).collect()
    }

    /// `Shape::TABLE` and `Shape::Length`.
    pub fn packed(&self, tree: &TokenStream) -> TokenStream {
        let rows = || self.rows.iter().flatten();
        let pack = |row: &Row| row.fields.iter().rev().fold(0, |number, &field| number << 16 | field as u128);
        let (labels, nodes) = (rows().map(|row| &row.label), rows().map(pack).map(Literal::u128_unsuffixed));
        let lines = rows().map(|row| quote_spanned!(row.line=> ::core::line!()));
        let (styles, lists, calls, len) = (&self.styles.values, &self.lists.values, &self.calls.values, self.len());
        quote! {
            const TABLE: __bt::Table = __bt::Table {
                tree: #tree,
                styles: &[#(#styles),*],
                lists: &[#(#lists),*],
                calls: &[#(#calls),*],
                labels: &[#(#labels),*],
                lines: &[#(#lines),*],
                nodes: &[#(#nodes),*],
            };
            type Length = __bt::Length<#len>;
        }
    }
}
