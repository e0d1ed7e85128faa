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
        let span = |token: Option<&TokenTree>, edge: fn(&TokenTree) -> Span| {
            token.map_or_else(Span::call_site, |token| generated(edge(token)))
        };
        let anchor = tokens.iter().rfind(|token| !matches!(token, TokenTree::Ident(_))).or(tokens.last());
        Self { first: span(tokens.first(), start), anchor: span(anchor, end), last: span(tokens.last(), end) }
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

/// A token's span, but of a group just one bracket: an editor takes a wider span for each name within it.
fn start(token: &TokenTree) -> Span {
    if let TokenTree::Group(group) = token { group.span_open() } else { token.span() }
}

fn end(token: &TokenTree) -> Span {
    if let TokenTree::Group(group) = token { group.span_close() } else { token.span() }
}

/// Where `line!()` can stand for these tokens. An editor would take it for a name there, and clippy for a literal.
pub fn line(tokens: &[TokenTree]) -> Span {
    let mark = tokens.iter().find(|token| matches!(token, TokenTree::Punct(_) | TokenTree::Group(_)));
    mark.or(tokens.first()).map_or_else(Span::call_site, start)
}

/// The span of a generated token that stands where `span` is.
pub fn generated(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// Moves each token to `span`. What their names refer to stays as it is.
pub fn located(tokens: TokenStream, span: Span) -> TokenStream {
    respanned(tokens, &|token| token.span().located_at(span))
}

/// Takes the user's generics for the macro's own, so that no lint objects to where they are repeated.
pub fn disowned(tokens: TokenStream) -> TokenStream {
    respanned(tokens, &|token| match token {
        TokenTree::Ident(ident) if ident == "$crate" => ident.span(),
        _ => generated(token.span()),
    })
}

fn respanned(tokens: TokenStream, span_of: &impl Fn(&TokenTree) -> Span) -> TokenStream {
    let moved = tokens.into_iter().map(|mut token| {
        let span = span_of(&token);
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respanned(group.stream(), span_of)).into();
        }
        token.set_span(span);
        token
    });
    moved.collect()
}
