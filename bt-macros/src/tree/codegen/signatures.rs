//! Checks each call against what its callee takes, by two [gates](super::gates).
//!
//! The first says that the callee is of the right family. The tree's state and parameters depend on that one alone, so
//! wrong arguments hide no errors in other nodes.

use super::Generator;
use super::header::referent;
use crate::errors::refusal;
use crate::tokens::{label, name, stream, unwrapped};
use crate::tree::ast::{Call, ParamKind};
use crate::tree::usage::Name;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

/// What is known of a call's argument.
#[derive(Debug)]
enum Given {
    /// The parameter with this index, and whether for writing.
    Board(usize, bool),
    /// Another parameter, whose type may yet be an alias of a board.
    Param(usize),
    Literal,
    Unknown,
}

/// `ty`, unless the expression `fault` gives a message about this call.
fn checked(call: &Call, ty: &TokenStream, fault: &TokenStream) -> TokenStream {
    let refusal = refusal(call.span, call.args_span, &quote!(__fault.text()));
    quote!(__bt::Checked<#ty, { if let __bt::Some(__fault) = #fault { #refusal } 0 }>)
}

/// The callee's own name, without its modules and generic arguments.
fn word(ty: &[TokenTree]) -> String {
    let ty = unwrapped(ty);
    let path = ty.iter().take_while(|token| !matches!(token, TokenTree::Punct(punct) if punct.as_char() == '<'));
    path.filter_map(|token| if let TokenTree::Ident(ident) = token { Some(name(ident)) } else { None })
        .last()
        .unwrap_or_default()
}

impl Generator<'_> {
    /// The callee's type, if it is one of this `family`.
    pub(super) fn callee_type(&mut self, call: &Call, family: &str) -> TokenStream {
        let (ty, callee) = (stream(&call.ty), label(&call.ty));
        if self.header.is_generic(&ty) {
            return ty;
        }
        self.gate(format!("{family} {callee}"), &format!("use_of_{}", word(&call.ty)), |_| {
            let family = format_ident!("{family}");
            checked(call, &ty, &quote!(__bt::Family::#family.fault(#callee, <__bt::Probe<#ty>>::SIGNATURE)))
        })
    }

    /// That type, `ty`, if the call fits it too. `boards` are the arguments that just pass a board on.
    pub(super) fn called_type(
        &mut self,
        ty: &TokenStream,
        call: &Call,
        family: &str,
        boards: &[Option<(usize, bool)>],
    ) -> TokenStream {
        if self.header.is_generic(ty) {
            return ty.clone();
        }
        let (callee, built, integer_clock) = (label(&call.ty), call.build.is_some(), self.tree.integer_clock);
        let given: Vec<_> = call.args.iter().zip(boards).map(|(arg, &board)| self.given(arg, board)).collect();
        self.gate(format!("{family} {callee} {built} {given:?}"), &format!("call_of_{}", word(&call.ty)), |this| {
            let args = given.iter().map(|given| this.argument(given));
            let default = if family == "Task" { quote!(STARTS) } else { quote!(DEFAULT) };
            let site = quote!(__bt::CallSite { callee: #callee, built: #built, args: &[#(#args),*], integer_clock: #integer_clock });
            checked(call, ty, &quote!((#site).fault(<__bt::Probe<#ty>>::SIGNATURE, <__bt::Probe<#ty>>::#default)))
        })
    }

    fn given(&self, arg: &[TokenTree], board: Option<(usize, bool)>) -> Given {
        match (board, &*unwrapped(arg)) {
            (Some((param, _)), _) if self.header.is_generic(self.values_of(param)) => Given::Unknown,
            (Some((param, mutable)), _) => Given::Board(param, mutable),
            (None, [TokenTree::Literal(_)]) => Given::Literal,
            (None, [TokenTree::Ident(ident)]) => match self.resolve(&name(ident)) {
                Some(Name::Param(param)) if self.header.is_plain(&self.tree.params[param].ty) => Given::Param(param),
                _ => Given::Unknown,
            },
            _ => Given::Unknown,
        }
    }

    fn argument(&self, given: &Given) -> TokenStream {
        match *given {
            Given::Board(param, mutable) => {
                let (name, values) = (&self.names[param], self.values_of(param));
                quote!(__bt::Argument::Board(#name, <#values as __bt::Blackboard>::INFO, #mutable))
            }
            Given::Param(param) => {
                let ty = referent(&self.tree.params[param].ty);
                quote!(<__bt::Probe<#ty>>::ARGUMENT)
            }
            Given::Literal => quote!(__bt::Argument::NoBoard),
            Given::Unknown => quote!(__bt::Argument::Unknown),
        }
    }

    /// What the tree takes, for its callers' checks.
    pub(super) fn signature(&self) -> TokenStream {
        let params = self.tree.params.iter().zip(&self.names).enumerate().map(|(index, (param, name))| {
            let board = match param.kind {
                ParamKind::Board(..) if !self.header.is_generic(self.values_of(index)) => {
                    let (values, mutable) = (self.values_of(index), param.mutable);
                    quote!(__bt::Some((<#values as __bt::Blackboard>::INFO, #mutable)))
                }
                _ => quote!(__bt::None),
            };
            quote!(__bt::Parameter { name: #name, board: #board })
        });
        let integer_clock = self.tree.integer_clock;
        quote!(__bt::Signature { family: __bt::Family::Tree, params: &[#(#params),*], integer_clock: __bt::Some(#integer_clock) })
    }
}
