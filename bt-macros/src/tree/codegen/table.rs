//! Packs the nodes' static data, in the form that `Table` in `bt-core` describes.

use super::info::{Access, Entry, Use};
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
    lists: Lists,
    /// By the board and the two lists of each argument.
    calls: Distinct<Vec<(Option<u8>, [usize; 2])>>,
    pub outline: Outline,
}

/// The lists of uses, which nodes and arguments name by index.
#[derive(Default)]
struct Lists {
    uses: Distinct<Use>,
    /// The indices of each list's uses.
    lists: Distinct<BTreeSet<Use>, Vec<usize>>,
}

impl Lists {
    /// `keys` has the value of each `Use::Named`.
    fn index(&mut self, list: BTreeSet<Use>, keys: &[TokenStream]) -> usize {
        let spelt = |item: &Use| match *item {
            Use::Named(index) => keys[index].clone(),
            Use::Lent(board) => quote!(__bt::Use::Lent(#board)),
            Use::Param(param) => {
                let param = number(param);
                quote!(__bt::Use::Param(#param))
            }
            Use::Unknown => quote!(__bt::Use::Unknown),
        };
        self.lists.index(list, |list| list.iter().map(|&item| self.uses.index(item, spelt)).collect())
    }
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
        let mut indices =
            |Access { reads, writes }| [reads, writes].map(|list| self.lists.index(list, &self.names.values));
        let [reads, writes] = indices(entry.access);
        let args = entry.args.into_iter().map(|arg| (arg.board, indices(arg.access))).collect();
        let args = self.calls.index(args, |args| {
            let each = args.iter().map(|&(board, lists)| {
                let board = board.map_or_else(|| quote!(__bt::None), |board| quote!(__bt::Some(#board)));
                let [reads, writes] = lists.map(number);
                quote!(<Self as __bt::Tabled<__Lazy>>::LISTS.arg(#board, #reads, #writes))
            });
            quote!(&[#(#each),*])
        });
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
                (Kind::Service { .. }, _) => quote!(__bt::Reach::Starts),
                (kind, _) if kind.passes_reach() || matches!(kind, Kind::Selector) => quote!(__bt::Reach::Passes),
                _ => quote!(__bt::Reach::Ends),
            };
            let callee = entry.callee.map(|callee| &callees[callee].kind);
            let callee = callee.map_or_else(|| quote!(__bt::None), |kind| quote!(#kind::TREE));
            let (kind, abort) = (format_ident!("{kind}"), format_ident!("{abort}"));
            quote!((__bt::NodeKind::#kind, __bt::AbortMode::#abort, #reach, #callee))
        })
    }

    /// The constant `LISTS`.
    fn lists(&self) -> TokenStream {
        let (distinct, lists) = (&self.lists.uses.values, &self.lists.lists.values);
        let indices = lists.iter().flatten().copied().map(number);
        let ends = lists.iter().scan(0, |end, list| {
            *end += list.len();
            Some(number(*end))
        });
        quote! {
            const LISTS: __bt::Lists =
                __bt::Lists { uses: &__bt::Lists::pick(&[#(#distinct),*], &[#(#indices),*]), bounds: &[0, #(#ends),*] };
        }
    }

    /// The items of `Tabled`.
    pub fn packed(&self, tree: &TokenStream) -> TokenStream {
        let rows = || self.rows.iter().flatten();
        let pack = |row: &Row| row.fields.iter().rev().fold(0, |number, &field| number << 16 | field as u128);
        let (labels, nodes) = (rows().map(|row| &row.label), rows().map(pack).map(Literal::u128_unsuffixed));
        let lines = rows().map(|row| quote_spanned!(row.line=> ::core::line!()));
        let (styles, calls, lists) = (&self.styles.values, &self.calls.values, self.lists());
        quote! {
            #lists
            const TABLE: __bt::Table = __bt::Table {
                tree: #tree,
                styles: &[#(#styles),*],
                calls: &[#(#calls),*],
                labels: &[#(#labels),*],
                lines: &[#(#lines),*],
                nodes: &[#(#nodes),*],
            };
        }
    }
}
