//! The mistakes found so far. Every stage goes on after one, so that all are reported at once.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// Reports that `name` is no known `what`, and gives the nearest that is, with which to go on.
    pub fn unknown<'a>(&mut self, span: Span, what: &str, name: &str, known: &[&'a str]) -> Option<&'a str> {
        let near = nearest(name, known);
        let advice = match (near, known) {
            (Some(near), _) => format!("did you mean `{near}`?"),
            (None, []) => "there are none here".to_owned(),
            (None, _) => format!("write one of `{}`", known.join("`, `")),
        };
        self.at(span, format!("unknown {what} `{name}`: {advice}"));
        near
    }

    /// A type that rustc takes for unknown. It reports the error once, however often the type is written.
    pub fn as_type(span: Span, message: impl Display) -> syn::Type {
        unknown_type(&syn::Error::new(span, message))
    }

    /// Such a type for the latest mistake.
    pub fn latest_as_type(&self) -> Option<syn::Type> {
        self.0.last().map(unknown_type)
    }

    /// Items that report the mistakes. A bare `compile_error!` would hide every unknown name in its module.
    pub fn into_tokens(self) -> TokenStream {
        let each = self.0.into_iter().map(syn::Error::into_compile_error);
        quote!(#(const _: () = { #each };)*)
    }
}

/// A type that reports `error`, and about whose uses rustc says nothing more.
pub fn unknown_type(error: &syn::Error) -> syn::Type {
    let (core, error) = (crate::paths::core(), error.to_compile_error());
    syn::Type::Verbatim(quote!(#core::check::Checked<(), { #error }>))
}

/// A `panic!` that covers the user's tokens from `first` to `last`, and that rustc takes for the user's own.
pub fn refusal(first: Span, last: Span, message: &TokenStream) -> TokenStream {
    let (root, path) = (quote_spanned!(first=> ::), quote_spanned!(last=> core::panic!("{}", #message)));
    quote!(#root #path)
}

/// What other libraries call things, and what they are called here.
const SYNONYMS: [(&str, &str); 11] = [
    ("fallback", "selector"),
    ("select", "selector"),
    ("if", "when"),
    ("condition", "when"),
    ("guard", "when"),
    ("blackboard", "when"),
    ("timeout", "time_limit"),
    ("loop", "repeat"),
    ("not", "invert"),
    ("lower", "lower_priority"),
    ("own", "self"),
];

/// The known name that `name` is likely a slip for.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let synonym = known.iter().find(|&&known| SYNONYMS.contains(&(&name, known)));
    let distances = known.iter().map(|&known| (strsim::damerau_levenshtein(&name, known), known));
    let near = distances.min().filter(|&(distance, known)| distance <= known.len().div_ceil(3));
    synonym.copied().or(near.map(|(_, known)| known))
}

/// The known name that a type's `name` is another spelling of, as `TimeLimit` and `Timeout` are of `time_limit`.
pub fn respelt<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let meant = SYNONYMS.iter().find(|(other, _)| *other == name).map(|&(_, meant)| meant);
    known.iter().copied().find(|&known| Some(known) == meant || known.bytes().filter(|&it| it != b'_').eq(name.bytes()))
}
