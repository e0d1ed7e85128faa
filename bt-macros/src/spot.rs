//! Places generated tokens on the user's own, so that an error in them points there and not at the whole macro.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote_spanned;

/// A stretch of the user's tokens. What is placed on it still counts as a macro's output, which lints leave alone.
#[derive(Clone, Copy)]
pub struct Spot {
    pub first: Span,
    /// Where generated names go. It is no name if that can be helped, or an editor would take them for the user's.
    pub anchor: Span,
    pub last: Span,
}

impl Spot {
    pub fn of(tokens: &[TokenTree]) -> Self {
        let span = |token: Option<&TokenTree>| token.map_or_else(Span::call_site, |token| generated(token.span()));
        let anchor = tokens.iter().rfind(|token| !matches!(token, TokenTree::Ident(_)));
        Self { first: span(tokens.first()), anchor: span(anchor.or(tokens.last())), last: span(tokens.last()) }
    }

    /// Moves generated tokens here.
    pub fn place(self, tokens: TokenStream) -> TokenStream {
        located(tokens, self.anchor)
    }

    /// `function(args)`, where only the function is moved.
    pub fn call(self, function: TokenStream, args: TokenStream) -> TokenStream {
        let mut tokens: Vec<_> = self.place(function).into_iter().collect();
        if let Some(TokenTree::Punct(punct)) = tokens.first_mut() {
            punct.set_span(self.first);
        }
        let mut args = Group::new(Delimiter::Parenthesis, args);
        args.set_span(self.last);
        tokens.into_iter().chain([args.into()]).collect()
    }

    /// `&place`, with the place's own extent.
    pub fn borrow(self, place: &TokenStream) -> TokenStream {
        quote_spanned!(self.first=> &#place)
    }
}

/// Where `line!()` can stand for these tokens. An editor would take it for a name there, and clippy for a literal.
pub fn line(tokens: &[TokenTree]) -> Span {
    let mark = tokens.iter().find(|token| matches!(token, TokenTree::Punct(_) | TokenTree::Group(_)));
    mark.or(tokens.first()).map_or_else(Span::call_site, TokenTree::span)
}

/// The span of a generated token that stands where `span` is.
pub fn generated(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// Moves each token to `span`. What their names refer to stays as it is.
pub fn located(tokens: TokenStream, span: Span) -> TokenStream {
    let moved = tokens.into_iter().map(|mut token| {
        let span = token.span().located_at(span);
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), located(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    });
    moved.collect()
}
