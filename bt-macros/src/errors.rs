//! The mistakes found so far. Every stage goes on after one, so that all are reported at once.

use proc_macro2::{Span, TokenStream};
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

    /// Reports that `name` is no known `what`, with the nearest that is.
    pub fn unknown(&mut self, span: Span, what: &str, name: &str, known: &[&str]) {
        let advice = match (nearest(name, known), known) {
            (Some(near), _) => format!("did you mean `{near}`?"),
            (None, []) => "there are none here".to_owned(),
            (None, _) => format!("write one of `{}`", known.join("`, `")),
        };
        self.at(span, format!("unknown {what} `{name}`: {advice}"));
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// The known name that `name` is likely a slip for.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let distances = known.iter().map(|&known| (strsim::damerau_levenshtein(&name.to_lowercase(), known), known));
    distances.min().filter(|&(distance, known)| distance <= known.len().div_ceil(3)).map(|(_, known)| known)
}
