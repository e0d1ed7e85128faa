//! Finds where one node ends and the next begins.

use crate::tokens::{At, is_keyword, is_type_name};
use proc_macro2::{Delimiter, Ident, TokenTree};

/// Where the node at the front ends: at a comma, or after the braces that close it.
pub fn node_end(tokens: &[TokenTree]) -> usize {
    let is_block = |at| tokens.group(at, Delimiter::Brace).is_some();
    let statement = is_block(0)
        || ["if", "match", "for", "while", "loop", "unsafe"].iter().any(|word| tokens.word(0, word))
        || (tokens.ident(0).is_some_and(|ident| !is_type_name(&ident.to_string()))
            && (is_block(1) || tokens.group(1, Delimiter::Parenthesis).is_some() && is_block(2)));
    let ends = |at: usize| {
        let goes_on = ["else", "in", "as"].iter().any(|word| tokens.word(at, word))
            || ".?=".chars().any(|it| tokens.punct(at, it));
        let begins_node = tokens.ident(at).is_some() || tokens.punct(at, '#');
        is_block(at.wrapping_sub(1)) && !goes_on && (statement || begins_node)
    };
    let separates = |at| tokens.punct(at, ',') || tokens.punct(at, ';');
    At::find(tokens, |at| separates(at) || ends(at) || lacks_comma(tokens, at)).unwrap_or(tokens.len())
}

/// Does a node begin here, straight after an operand?
pub fn lacks_comma(tokens: &[TokenTree], at: usize) -> bool {
    const PREFIXES: [&str; 5] = ["impl", "fn", "extern", "static", "raw"];
    let before = at.wrapping_sub(1);
    let is_prefix =
        || tokens.punct(before.wrapping_sub(1), '\'') || PREFIXES.iter().any(|word| tokens.word(before, word));
    let begins = match tokens.ident(at).map(Ident::to_string) {
        Some(word) => word != "fn" && (!is_keyword(&word) || ["match", "if", "true", "false"].contains(&&*word)),
        None => tokens.punct(at, '#'),
    };
    begins && tokens.follows_operand(at) && !is_prefix() && tokens.group(before, Delimiter::Brace).is_none()
}
