//! Recognises nodes where plain Rust was expected. In doubt, it is plain Rust.

use super::Parser;
use super::attribute::ATTRIBUTES;
use super::call::call;
use super::node::COMPOSITES;
use crate::errors::respelt;
use crate::tokens::{At, bare_type, is_keyword, list, mentions, split_commas, stream, unwrapped};
use crate::tree::ast::{Call, Param, ParamKind};
use crate::tree::usage::rewrite::nanoseconds;
use proc_macro2::{Delimiter, Group, Span, TokenTree};

/// Where a statement stands, from the least telling place to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Place {
    Among,
    /// It is a whole branch.
    Alone,
    /// It is the whole of a block that gives `()`.
    Valueless,
}

/// The parameter that this argument is, if that is a reference.
pub fn reference<'a>(arg: &[TokenTree], params: &'a [Param]) -> Option<&'a Param> {
    let name = arg.ident(0).filter(|_| arg.len() == 1)?;
    params.iter().find(|param| param.name == *name && matches!(bare_type(&param.ty), syn::Type::Reference(_)))
}

/// The arguments of `Type::new(args)`.
pub fn constructor(tokens: &[TokenTree]) -> Option<&Group> {
    let last = tokens.len().checked_sub(1)?;
    let is_path = |at| tokens.ident(at).is_some() || tokens.punct(at, ':');
    tokens
        .group(last, Delimiter::Parenthesis)
        .filter(|_| tokens.word(last.wrapping_sub(1), "new") && (0..last).all(is_path))
}

/// Is one of these arguments a reference?
pub fn lends(args: &Group, params: &[Param]) -> bool {
    split_commas(&list(args.stream())).iter().any(|arg| arg.punct(0, '&') || reference(arg, params).is_some())
}

/// Is this upper-case name written as a constant's is?
pub fn is_constant(name: &str) -> bool {
    name.len() > 1 && !name.contains(char::is_lowercase)
}

/// A call of a type, unless its name is that of a constant, which may hold a function.
pub fn camel_call(tokens: &[TokenTree]) -> Option<Call> {
    call(tokens).filter(|call| !call.ty.ident(call.ty.len() - 1).is_some_and(|name| is_constant(&name.to_string())))
}

/// Does this block hold a list, which plain Rust cannot? It is one of the blocks of `leaf`.
pub fn is_list(block: &[TokenTree], leaf: &[TokenTree]) -> bool {
    let is_rust = |at| block.punct(at, ';') || block.word(at, "let") || block.joint(at, '=', '>');
    At::find(block, |at| block.punct(at, ',')).is_some()
        && !(0..block.len()).any(is_rust)
        && syn::parse2::<syn::Expr>(stream(leaf)).is_err()
}

/// Is `word` used here other than as a field or a whole branch, so that it may be a name of the user's?
fn uses(tokens: &[TokenTree], word: &str, is_block: bool) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => {
            uses(&list(group.stream()), word, group.delimiter() == Delimiter::Brace && !tokens.punct(at + 1, '='))
        }
        TokenTree::Ident(ident) if ident == word => {
            let end = at + 1 + usize::from(tokens.group(at + 1, Delimiter::Parenthesis).is_some());
            let is_branch = is_block && at == 0 && end == tokens.len() || tokens.joint(at.wrapping_sub(2), '=', '>');
            !is_branch && !tokens.punct(at.wrapping_sub(1), '.')
        }
        _ => false,
    })
}

/// Does a statement, or an arm's value, begin here?
fn begins_statement(tokens: &[TokenTree], at: usize) -> bool {
    let Some(before) = at.checked_sub(1) else { return true };
    let goes_on = || ["else", "in", "as"].iter().any(|word| tokens.word(at, word));
    match &tokens[before] {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            tokens.ident(at).is_some() && !goes_on() || tokens.punct(at, '#')
        }
        _ => tokens.punct(before, ';') || tokens.joint(before.wrapping_sub(1), '=', '>'),
    }
}

/// Has a statement ended just before this token?
fn ends_statement(tokens: &[TokenTree], at: usize) -> bool {
    tokens.punct(at, ';') || tokens.punct(at, ',') || begins_statement(tokens, at)
}

/// Is this an attribute that gives no names to the nodes below it?
fn binds_nothing(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    let inside = list(group.stream());
    ATTRIBUTES.iter().any(|word| inside.word(0, word) && !["on", "local", "keep"].contains(word))
        && !mentions(group.stream(), &|word| word == "let")
}

impl Parser<'_> {
    /// Could `word` be a parameter, or bound above this `leaf` or in it?
    pub(super) fn may_be_bound(&self, word: &str, leaf: &[TokenTree]) -> bool {
        self.params.iter().any(|param| param.name == word) || self.may_be_rebound(word, leaf)
    }

    /// Could `word` be bound above this `leaf` or in it?
    pub(super) fn may_be_rebound(&self, word: &str, leaf: &[TokenTree]) -> bool {
        let mut binders = self.above.iter().filter(|token| !binds_nothing(token));
        binders.any(|token| uses(std::slice::from_ref(token), word, false)) || uses(leaf, word, false)
    }

    /// Is this upper-case name given what only the built-in of that name takes? If not, rustc may still offer that.
    pub(super) fn means_built_in(&mut self, tokens: &[TokenTree], known: &[&'static str]) -> bool {
        let Some(word) = tokens.ident(0).and_then(|name| respelt(&name.to_string(), known)) else { return false };
        let inside = |at, delimiter| tokens.group(at, delimiter).map_or_else(Vec::new, |group| list(group.stream()));
        let (args, body) = (inside(1, Delimiter::Parenthesis), inside(tokens.len() - 1, Delimiter::Brace));
        let has_option =
            !(0..args.len()).any(|at| args.punct(at, '|')) && At::find(&*args, |at| args.equals(at)).is_some();
        let has_rank = (1..body.len()).filter(|&at| body.punct(at - 1, '#')).any(|at| {
            let attribute = body.group(at, Delimiter::Bracket).map_or_else(Vec::new, |group| list(group.stream()));
            attribute.word(0, "weight") || attribute.word(0, "score")
        });
        self.hints.suggest(word);
        has_option || has_rank
    }

    /// Is this statement of `leaf` surely a node?
    pub(super) fn is_node(&self, tokens: &[TokenTree], place: Place, leaf: &[TokenTree]) -> bool {
        if let (true, Some(attribute)) = (tokens.punct(0, '#'), tokens.group(1, Delimiter::Bracket)) {
            let attribute = list(attribute.stream());
            return ATTRIBUTES.iter().any(|word| attribute.word(0, word)) && !tokens.word(2, "impl");
        }
        let Some(word) = tokens.ident(0).map(ToString::to_string) else { return false };
        let args = tokens.group(1, Delimiter::Parenthesis);
        let end = 1 + usize::from(args.is_some());
        match (word.as_str(), args) {
            _ if COMPOSITES.contains(&&*word) => tokens.group(end, Delimiter::Brace).is_some(),
            ("idle", None) => tokens.len() == end && place > Place::Among && !self.may_be_bound(&word, leaf),
            ("wait", Some(args)) => {
                let is_duration = |first| matches!(first, TokenTree::Literal(it) if nanoseconds(&it).is_some());
                tokens.len() == end
                    && place > Place::Among
                    && unwrapped(&list(args.stream())).into_iter().next().is_some_and(is_duration)
                    && !self.may_be_bound(&word, leaf)
            }
            _ => camel_call(tokens).is_some_and(|call| match &call.build {
                Some(build) => constructor(build).is_some(),
                None => {
                    let params = call.args.iter().filter_map(|arg| reference(arg, &self.params));
                    place == Place::Valueless || { params }.any(|param| matches!(param.kind, ParamKind::Board(..)))
                }
            }),
        }
    }

    /// The first node that stands in a block of these `tokens` of a `leaf`, as in `if ready { wait(1s) }`.
    pub(super) fn stray_node(&self, tokens: &[TokenTree], leaf: &[TokenTree]) -> Option<Span> {
        (0..tokens.len()).find_map(|at| {
            let block = tokens.group(at, Delimiter::Brace)?;
            let start = (0..=at).rfind(|&at| begins_statement(tokens, at))?;
            let controls = ["if", "loop", "while", "for"].iter().any(|word| tokens.word(start, word));
            // Any other block is a pattern, or gives a value to the Rust around it.
            let is_body = at + 1 == tokens.len() || tokens.word(at + 1, "else") || ends_statement(tokens, at + 1);
            if !is_body || !(controls || start == at || tokens.word(start, "match")) {
                return None;
            }
            let block = list(block.stream());
            if controls && is_list(&block, leaf) {
                return Some(block[0].span());
            }
            let end = (at + 1..tokens.len()).find(|&at| begins_statement(tokens, at)).unwrap_or(tokens.len());
            let has_else = (start..end).any(|at| tokens.word(at, "else") && !tokens.word(at + 1, "if"));
            self.stray_statement(&block, if controls && !has_else { Place::Valueless } else { Place::Alone }, leaf)
                .or_else(|| self.stray_node(&block, leaf))
        })
    }

    /// The first statement or arm of this block that is a node. One that is all of the block has the place `whole`.
    fn stray_statement(&self, block: &[TokenTree], whole: Place, leaf: &[TokenTree]) -> Option<Span> {
        (0..block.len()).filter(|&at| begins_statement(block, at)).find_map(|at| {
            let (rest, is_arm) = (&block[at..], block.joint(at.wrapping_sub(2), '=', '>'));
            if !rest.punct(0, '#') && rest.ident(0).is_none_or(|word| is_keyword(&word.to_string())) {
                return None;
            }
            let statement =
                &rest[..At::find(rest, |at| rest.punct(at, ';') || rest.punct(at, ',')).unwrap_or(rest.len())];
            let place = match (statement.len() == block.len(), is_arm) {
                (true, _) => whole,
                (_, true) => Place::Alone,
                _ => Place::Among,
            };
            self.is_node(statement, place, leaf).then(|| statement[0].span())
        })
    }
}
