//! `#[cfg]`. A macro cannot evaluate a predicate, so it expands to two calls of itself, one under the predicate and one
//! under its negation, and tells each the answer. rustc expands only the one that holds.

use crate::tokens::At;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Meta};

pub struct Cfgs {
    known: Vec<(Group, bool)>,
    open: Option<Group>,
}

impl Cfgs {
    /// Reads the answers, each `@ true (predicate)` or `@ false (predicate)`, from the front of the input.
    pub fn read(mut tokens: &[TokenTree]) -> (Self, &[TokenTree]) {
        let mut known = Vec::new();
        while let (true, Some(predicate)) = (tokens.punct(0, '@'), tokens.group(2, Delimiter::Parenthesis)) {
            known.push((predicate.clone(), tokens.word(1, "true")));
            tokens = &tokens[3..];
        }
        (Self { known, open: None }, tokens)
    }

    /// Whether a predicate, in its parentheses, holds. One that is not known yet does for now.
    pub fn holds(&mut self, predicate: &Group) -> bool {
        let text = predicate.to_string();
        let answer = self.known.iter().find(|(known, _)| known.to_string() == text).map(|&(_, holds)| holds);
        if answer.is_none() {
            self.open.get_or_insert_with(|| predicate.clone());
        }
        answer.unwrap_or(true)
    }

    /// Whether each `#[cfg]` among these holds.
    pub fn enable(&mut self, attributes: &[Attribute]) -> bool {
        attributes.iter().all(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("cfg") => {
                self.holds(&Group::new(Delimiter::Parenthesis, list.tokens.clone()))
            }
            _ => true,
        })
    }

    pub fn are_settled(&self) -> bool {
        self.open.is_none()
    }

    /// The two calls that settle the first open predicate, if there is one. `call` makes one from its answers.
    pub fn settle(&self, call: impl Fn(TokenStream) -> TokenStream) -> Option<TokenStream> {
        let open = self.open.as_ref()?;
        let known: TokenStream = self.known.iter().map(|(predicate, holds)| quote!(@ #holds #predicate)).collect();
        let [yes, no] = [true, false].map(|holds| call(quote!(#known @ #holds #open)));
        Some(quote!(#[cfg #open] #yes #[cfg(not #open)] #no))
    }
}
