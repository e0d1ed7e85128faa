//! Forms that are mistakes unless the user has an item of that name or kind, which only rustc knows.
//!
//! None is refused here. Each gets items that change nothing in a valid tree, and give a wrong one a better error.

use super::ast::Code;
use crate::errors::refusal;
use crate::spot::Spot;
use crate::tokens::{At, list, name};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Hints {
    /// The tree's generic types, which a constant cannot name.
    generics: Vec<Ident>,
    suggested: BTreeSet<&'static str>,
    has_bare_name: bool,
    checks: Vec<TokenStream>,
}

impl Hints {
    pub fn new(generics: &syn::Generics) -> Self {
        Self { generics: generics.type_params().map(|param| param.ident.clone()).collect(), ..Self::default() }
    }

    /// Lets rustc offer a built-in `word` for a type that it cannot find, as `wait` for `Wait`.
    pub fn suggest(&mut self, word: &'static str) {
        self.suggested.insert(word);
    }

    /// A leaf that is just an upper-case name. A subtree's stands for its type, and not for its private constructor.
    pub fn bare_name(&mut self, name: &[TokenTree]) -> Code {
        self.has_bare_name = true;
        let spot = Spot::of(name);
        list(
            [spot.call(quote!(__bt::Bare), quote_spanned!(spot.first=> || #(#name)*)), spot.place(quote!(.value()))]
                .into_iter()
                .collect(),
        )
    }

    /// The leaf `Type::new(args)`. If the type has hooks, then their arguments are in the wrong list.
    pub fn constructor(&mut self, ty: &Ident, leaf: &[TokenTree]) -> Code {
        if self.generics.contains(ty) {
            return leaf.to_vec();
        }
        let check = format_ident!("new_of_{}_{}", name(ty), self.checks.len() + 1);
        let message = format!(
            "`{ty}::new(..)` runs nothing: give a task's arguments a second list, `{ty}::new(..)(..)`, \
             or call a subtree as `{ty}(..)`"
        );
        let refusal = refusal(ty.span(), leaf[leaf.len() - 1].span(), &quote!(#message));
        self.checks.push(quote! {
            type #check = __bt::Checked<(), { if <__bt::Probe<#ty>>::SIGNATURE.is_some() { #refusal } 0 }>;
        });
        let checked = quote_spanned!(Spot::of(leaf).first=> <__bt::Using<#ty, #check>>);
        list(checked).into_iter().chain(leaf[1..].iter().cloned()).collect()
    }

    /// The items for the tree with these `tokens`.
    pub fn items(self, tokens: &[TokenTree]) -> TokenStream {
        let words = self.suggested.into_iter().filter(|word| !may_name_module(tokens, word));
        let (words, checks) = (words.map(|word| format_ident!("{word}")), self.checks);
        let bare_name = self.has_bare_name.then(|| {
            quote!(
                use __bt::{BareTree as _, BareValue as _};
            )
        });
        quote!(#(use ::core::primitive::u8 as #words;)* #bare_name #(#checks)*)
    }
}

/// Could a path begin with `word` here, or in a macro that is called here? A suggestion would hide that module.
fn may_name_module(tokens: &[TokenTree], word: &str) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => may_name_module(&list(group.stream()), word),
        TokenTree::Ident(ident) => {
            let is_macro = tokens.punct(at + 1, '!') && matches!(tokens.get(at + 2), Some(TokenTree::Group(_)));
            is_macro || ident == word && (tokens.joint(at + 1, ':', ':') || tokens.word(at + 1, "as"))
        }
        _ => false,
    })
}
