//! Whether a place in an expression may be written.

use crate::tokens::{At, list};
use proc_macro2::{Delimiter, TokenTree};

/// Is the name here called, as a function or a method?
pub fn is_call(tokens: &[TokenTree], at: usize) -> bool {
    tokens.group(at + 1, Delimiter::Parenthesis).is_some() || tokens.joint(at + 1, ':', ':')
}

/// Is there an `=`, a `+=` or the like here?
pub fn is_assignment(tokens: &[TokenTree], at: usize) -> bool {
    let shift = "<>".chars().any(|char| tokens.joint(at, char, char) && tokens.joint(at + 1, char, '='));
    tokens.equals(at) || shift || "+-*/%^&|".chars().any(|char| tokens.joint(at, char, '='))
}

/// Is the place that starts here borrowed mutably, assigned to, or the receiver of a call?
pub fn is_written(tokens: &[TokenTree], start: usize) -> bool {
    let derefs = (0..start).rev().take_while(|&at| tokens.punct(at, '*')).count();
    if tokens.word((start - derefs).wrapping_sub(1), "mut") {
        return true;
    }
    let mut at = start + 1;
    loop {
        if tokens.punct(at, '.') && !tokens.joint(at, '.', '.') {
            if is_call(tokens, at + 1) {
                return true;
            }
            at += 2;
        } else if tokens.group(at, Delimiter::Bracket).is_some() || tokens.punct(at, '?') {
            at += 1;
        } else {
            return is_assignment(tokens, at) || tokens.group(at, Delimiter::Parenthesis).is_some();
        }
    }
}

/// Is the chain of fields that starts here borrowed mutably or assigned to?
pub fn is_assigned(tokens: &[TokenTree], start: usize) -> bool {
    let mut end = start + 1;
    while tokens.punct(end, '.') && !tokens.joint(end, '.', '.') && !is_call(tokens, end + 1) {
        end += 2;
    }
    let borrowed = tokens.word(start.wrapping_sub(1), "mut") && (end == tokens.len() || tokens.punct(end, ','));
    borrowed || is_assignment(tokens, end) && !tokens.punct(start.wrapping_sub(1), '*')
}

/// Are the places inside the group here written, as in `(bb.a).push(1)` or `(bb.a, bb.b) = pair`?
pub fn is_written_group(tokens: &[TokenTree], at: usize) -> bool {
    // After a block, it may begin a statement.
    if tokens.follows_operand(at) && tokens.group(at.wrapping_sub(1), Delimiter::Brace).is_none() {
        tokens.group(at, Delimiter::Bracket).is_none() && tokens.equals(at + 1)
    } else {
        is_written(tokens, at)
    }
}

/// Is there a `ref mut`, which can borrow any place that is matched on?
pub fn binds_by_mut(tokens: &[TokenTree]) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => binds_by_mut(&list(group.stream())),
        _ => tokens.word(at, "ref") && tokens.word(at + 1, "mut"),
    })
}

/// The names that this literal would capture as a format string.
pub fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    holes.flat_map(|hole| hole.split(|char: char| !char.is_alphanumeric() && char != '_'))
}
