//! What each node reads and writes, and its other static data.

use super::scope::Mode;
use super::{Generator, number};
use crate::tokens::name;
use crate::tree::ast::{Node, ParamKind};
use crate::tree::usage::{Name, Usage};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use std::collections::BTreeSet;

/// A `bt_core::inspect::Use`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// A `bt_core::inspect::ArgInfo`.
pub struct Arg {
    pub board: Option<u8>,
    pub access: Access,
}

/// One node's entry in the table.
#[derive(Default)]
pub struct Entry {
    pub id: usize,
    pub access: Access,
    pub args: Vec<Arg>,
    /// The index among the tree's callees.
    pub callee: Option<usize>,
    /// A user's decorator, whose hooks decide its reach.
    pub decorator: Option<TokenStream>,
    pub flag: usize,
    pub slot: usize,
}

impl Generator<'_> {
    /// The key of this name on the board that is this parameter. No name stands for all its keys.
    pub(super) fn named(&mut self, param: usize, key: String) -> Use {
        let ParamKind::Board(_, board) = self.tree.params[param].kind else { return Use::Unknown };
        self.table.named(board, &self.gates.values[param], key)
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

    pub(super) fn close_entry(&mut self, node: &Node, entry: Entry) {
        self.table.close(node, entry, &self.state.callees);
    }

    /// Gives a node its flags and timers in the tree's memory.
    pub(super) fn reserve(&mut self, entry: &mut Entry, flags: usize, timers: usize) {
        entry.flag = if flags > 0 { self.state.flags } else { 0 };
        entry.slot = if timers > 0 { self.state.timers } else { 0 };
        self.table.outline.reserves(flags, timers);
        self.state.flags += flags;
        self.state.timers += timers;
    }

    /// The `impl` that holds the tree's static data.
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
        let (name, outline) = (name(&self.tree.name), self.table.outline.hash(self.tree));
        let file = quote_spanned!(self.tree.name.span()=> ::core::file!());
        let tree = quote!(__bt::TreeInfo {
            name: #name,
            file: #file,
            params: &[#(#params),*],
            boards: &[#(#boards),*],
            nodes: &[],
            outline: #outline,
        });
        let (params, bounds, shape) = (self.own.params_and(&quote!(__Lazy)), &self.own.bounds, &self.shape);
        let items = self.table.packed(&tree);
        quote!(impl #params __bt::Tabled<__Lazy> for #shape #bounds { #items })
    }
}
