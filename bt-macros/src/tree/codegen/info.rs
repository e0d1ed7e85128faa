//! The table of static data about the nodes.

use super::outline::Outline;
use super::scope::Mode;
use super::{Generator, number};
use crate::tokens::name;
use crate::tree::ast::{Node, ParamKind};
use crate::tree::usage::{Name, Usage};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use std::collections::{BTreeSet, HashMap};

/// A `bt_core::inspect::Use`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// By its index among the tree's distinct names.
    Named(usize),
    Lent(u8),
    Param(usize),
    Unknown,
}

#[derive(Default)]
pub struct Access {
    pub reads: BTreeSet<Use>,
    pub writes: BTreeSet<Use>,
}

/// One node's entry, while it is being generated.
#[derive(Default)]
pub struct Entry {
    pub id: usize,
    pub access: Access,
    /// Fields whose values are not the plain ones.
    pub fields: TokenStream,
}

#[derive(Default)]
pub struct Table {
    pub rows: Vec<TokenStream>,
    names: HashMap<(usize, String), usize>,
    /// A constant for each name, so that it is looked up once.
    pub constants: TokenStream,
    pub outline: Outline,
}

pub fn uses(uses: &BTreeSet<Use>) -> TokenStream {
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

impl Generator<'_> {
    /// The key of this name on the board that is this parameter. No name stands for all its keys.
    pub(super) fn named(&mut self, param: usize, key: String) -> Use {
        let ParamKind::Board(_, board) = self.tree.params[param].kind else { return Use::Unknown };
        let next = self.table.names.len();
        let index = *self.table.names.entry((param, key.clone())).or_insert(next);
        if index == next {
            let (constant, values) = (format_ident!("U{index}"), self.values_of(param));
            let found = quote!(__bt::Use::named(#board, <#values as __bt::Blackboard>::INFO, #key));
            self.table.constants.extend(quote!(const #constant: __bt::Use = #found;));
        }
        Use::Named(index)
    }

    /// Adds what an expression uses. Unless it is `watched`, only its keys matter among its reads.
    pub(super) fn note(&mut self, access: &mut Access, usage: &Usage, mode: Mode, watched: bool) {
        let writable = |this: &Self, param: usize| mode == Mode::Action && this.tree.params[param].mutable;
        for (param, key, written) in &usage.keys {
            let key = self.named(*param, name(key));
            access.reads.insert(key);
            access.writes.extend((*written && writable(self, *param)).then_some(key));
        }
        for &param in &usage.bare {
            access.reads.insert(self.named(param, String::new()));
            if let (true, ParamKind::Board(_, board)) = (writable(self, param), &self.tree.params[param].kind) {
                access.writes.insert(Use::Lent(*board));
            }
        }
        let written = usage.written.iter().filter(|&&param| mode != Mode::Condition && self.tree.params[param].mutable);
        access.writes.extend(written.map(|&param| Use::Param(param)));
        access.reads.extend(usage.names.iter().filter_map(|&(name, _)| self.followed(name)));
        if watched {
            access.reads.extend(usage.blind_call.then_some(Use::Unknown));
            access.reads.extend(usage.names.iter().filter_map(|&(name, _)| match name {
                Name::Board(_) => None,
                Name::Param(param) => Some(Use::Param(param)),
                Name::Variable(_) | Name::Cx => self.followed(name).is_none().then_some(Use::Unknown),
            }));
        }
    }

    /// Gives a node its index. Its row is filled in once its children have theirs.
    pub(super) fn open_entry(&mut self) -> Entry {
        self.table.rows.push(TokenStream::new());
        self.table.outline.open();
        Entry { id: self.table.rows.len() - 1, ..Entry::default() }
    }

    pub(super) fn close_entry(&mut self, node: &Node, Entry { id, access, mut fields }: Entry) {
        for (field, list) in [(quote!(reads), &access.reads), (quote!(writes), &access.writes)] {
            if !list.is_empty() {
                let list = uses(list);
                fields.extend(quote!(#field: #list,));
            }
        }
        let holds = Some(self.table.outline.close(&node.kind)).filter(|&holds| holds != 0).map(number);
        fields.extend(holds.map(|holds| quote!(holds: #holds,)));
        let abort = node.kind.abort();
        fields.extend(match (abort.own, abort.lower.is_some()) {
            (true, true) => quote!(abort: __bt::AbortMode::Both,),
            (true, false) => quote!(abort: __bt::AbortMode::Own,),
            (false, true) => quote!(abort: __bt::AbortMode::LowerPriority,),
            (false, false) => quote!(),
        });
        let (kind, label, end) = (format_ident!("{}", node.kind.name()), &node.label, number(self.table.rows.len()));
        let line = quote_spanned!(node.line=> ::core::line!());
        self.table.rows[id] = quote!(__bt::NodeInfo { kind: __bt::NodeKind::#kind, label: #label, line: #line, end: #end, #fields ..__bt::NodeInfo::PLAIN });
    }

    /// Gives a node its flags and timers in the tree's memory.
    pub(super) fn reserve(&mut self, entry: &mut Entry, flags: usize, timers: usize) {
        let (flag, slot) = (number(self.state.flags), number(self.state.timers));
        entry.fields.extend((flags > 0).then(|| quote!(flag: #flag,)));
        entry.fields.extend((timers > 0).then(|| quote!(slot: #slot,)));
        self.table.outline.reserves(flags, timers);
        self.state.flags += flags;
        self.state.timers += timers;
    }

    /// The tree's `TreeInfo`.
    pub(super) fn tree_info(&self) -> TokenStream {
        let params = self.tree.params.iter().zip(&self.names).map(|(param, name)| {
            let kind = match param.kind {
                ParamKind::Board(..) => quote!(Board),
                ParamKind::Key(_) => quote!(Key),
                ParamKind::Fixed => quote!(Fixed),
                ParamKind::Context => quote!(Context),
            };
            quote!(__bt::ParamInfo { name: #name, kind: __bt::ParamKind::#kind })
        });
        let boards = self.boards().map(|(param, _)| {
            let (index, values) = (number(param), self.values_of(param));
            quote!(__bt::BoardParam { param: #index, info: <#values as __bt::Blackboard>::INFO })
        });
        let (name, rows) = (name(&self.tree.name), &self.table.rows);
        let outline = self.table.outline.hash(self.tree);
        let file = quote_spanned!(self.tree.name.span()=> ::core::file!());
        quote!(&__bt::TreeInfo { name: #name, file: #file, params: &[#(#params),*], boards: &[#(#boards),*], nodes: &[#(#rows),*], outline: #outline })
    }
}
