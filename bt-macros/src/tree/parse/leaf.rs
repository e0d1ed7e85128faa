//! Leaves, and the nodes that only look like one.

use super::Parser;
use super::call::{call, starts_with_type, type_call};
use super::condition;
use super::node::{COMPOSITES, is_named};
use super::options::Options;
use super::stray::{Place, camel_call, constructor, is_constant, is_list, lends, reference};
use crate::spot::line;
use crate::tokens::{At, is_keyword, is_type_name, label, list, mentions, split_commas, unwrapped};
use crate::tree::ast::{Kind, Node, ParamKind};
use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use quote::ToTokens;

/// The built-in leaves that take arguments.
const CALLED: [&str; 2] = ["wait", "until"];

/// The upper-case names that are a result by themselves.
const RESULTS: [&str; 4] = ["Success", "Failure", "Running", "None"];

/// The name and the arguments in `name(args)`.
fn applied(tokens: &[TokenTree]) -> Option<(&Ident, Vec<TokenTree>)> {
    let args = tokens.group(1, Delimiter::Parenthesis).filter(|_| tokens.len() == 2)?;
    Some((tokens.ident(0)?, list(args.stream())))
}

impl Parser<'_> {
    /// `tokens` is not empty.
    pub(super) fn leaf(&mut self, tokens: &[TokenTree]) -> Node {
        if let Some(node) = self.braced(tokens) {
            return node;
        }
        let (kind, children) = self.bracketed_composite(tokens).unwrap_or_else(|| (self.leaf_kind(tokens), Vec::new()));
        Node { kind, span: tokens[0].span(), line: line(tokens), label: label(tokens), children }
    }

    /// The node in `{ node }`, unless that is plain Rust.
    fn braced(&mut self, tokens: &[TokenTree]) -> Option<Node> {
        let inside = list(tokens.group(0, Delimiter::Brace).filter(|_| tokens.len() == 1)?.stream());
        let inside = unwrapped(&inside);
        let holds_nodes = !(0..inside.len()).any(|at| inside.punct(at, ';'))
            && (is_list(&inside, tokens) || self.is_more_than_rust(&inside, tokens));
        holds_nodes.then(|| self.single(&inside, "plain braces hold one node"))?
    }

    /// Does this, the whole of the block that is `leaf`, mean something else as a node than it does in Rust?
    fn is_more_than_rust(&self, tokens: &[TokenTree], leaf: &[TokenTree]) -> bool {
        if let Some((name, args)) = applied(tokens).filter(|(name, _)| CALLED.iter().any(|word| *name == word)) {
            return !args.is_empty() && !self.is_own_function(name, &args);
        }
        if self.is_node(tokens, Place::Alone, leaf) || camel_call(tokens).is_some() {
            return true;
        }
        let Some((TokenTree::Group(body), head)) = tokens.split_last() else { return false };
        if body.delimiter() != Delimiter::Brace {
            return false;
        }
        let inside = list(body.stream());
        let is_field =
            |part: &&[TokenTree]| part.punct(0, '.') || part.len() == 1 || part.punct(1, ':') && !part.punct(2, ':');
        match head {
            [] => self.is_more_than_rust(&inside, leaf),
            _ if head.word(0, "match") => self.stray_node(tokens, leaf).is_some(),
            [TokenTree::Ident(name), ..] if !is_type_name(&name.to_string()) && is_named(head) => true,
            _ => type_call(head).is_some() && !split_commas(&inside).iter().any(is_field) && !inside.is_empty(),
        }
    }

    /// Is `wait` or `until` given a reference to something that is neither a time nor a condition?
    fn is_own_function(&self, name: &Ident, args: &[TokenTree]) -> bool {
        let Some(&first) = split_commas(args).first() else { return false };
        let takes = |word: &Ident| if name == "wait" { word == "Duration" || word == "u32" } else { word == "bool" };
        let param = reference(first, &self.params).filter(|param| !self.may_be_rebound(&param.name.to_string(), &[]));
        let param = param.filter(|param| !matches!(param.kind, ParamKind::Key(_)));
        first.punct(0, '&') && first.word(1, "mut")
            || param.is_some_and(|param| !mentions(param.ty.to_token_stream(), &takes))
    }

    /// `sequence(a, b)` or `sequence[a, b]`, where a node among them shows that it is no function of the user's.
    fn bracketed_composite(&mut self, tokens: &[TokenTree]) -> Option<(Kind, Vec<Node>)> {
        let [TokenTree::Ident(name), TokenTree::Group(group)] = tokens else { return None };
        let word = COMPOSITES.iter().find(|word| name == word)?;
        let inside = list(group.stream());
        split_commas(&inside).into_iter().find(|part| self.is_node(part, Place::Alone, &[]))?;
        self.errors.at(name.span(), format!("a composite's children go in braces: write `{word} {{ .. }}`"));
        Some(self.composite(name, &[], &inside))
    }

    fn leaf_kind(&mut self, tokens: &[TokenTree]) -> Kind {
        if let [TokenTree::Ident(name)] = tokens {
            return self.bare_name(name, tokens);
        }
        if let Some((name, args)) = applied(tokens) {
            let word = name.to_string();
            if CALLED.contains(&&*word) {
                return self.built_in(name, &args).unwrap_or(Kind::Broken);
            }
            if is_type_name(&word) && self.means_built_in(tokens, &CALLED) {
                self.errors.unknown(name.span(), "leaf", &word, &CALLED);
                return Kind::Broken;
            }
        }
        if let Some(span) = self.stray_node(tokens, tokens) {
            return self.refuse_stray(tokens, span);
        }
        if let Some(call) = call(tokens) {
            return self.configured(Kind::Call(call));
        }
        match (constructor(tokens), tokens.ident(0)) {
            (Some(args), Some(ty)) if tokens.len() == 5 && starts_with_type(tokens) && lends(args, &self.params) => {
                Kind::Expression(self.hints.constructor(ty, tokens))
            }
            _ => Kind::Expression(tokens.to_vec()),
        }
    }

    fn bare_name(&mut self, name: &Ident, tokens: &[TokenTree]) -> Kind {
        let word = name.to_string();
        if word == "idle" {
            return Kind::Idle;
        }
        if is_type_name(&word) {
            let may_be_subtree = !is_constant(&word) && !RESULTS.contains(&&*word);
            return Kind::Expression(if may_be_subtree { self.hints.bare_name(tokens) } else { tokens.to_vec() });
        }
        // A function is no result, so a lower-case name that is bound nowhere is a mistake.
        if !is_keyword(&word) && strsim::damerau_levenshtein(&word, "idle") == 1 && !self.may_be_bound(&word, &[]) {
            self.errors.unknown(name.span(), "leaf", &word, &["idle"]);
            return Kind::Broken;
        }
        Kind::Expression(tokens.to_vec())
    }

    fn built_in(&mut self, name: &Ident, args: &[TokenTree]) -> Option<Kind> {
        if self.is_own_function(name, args) {
            let takes = if name == "wait" { "a time" } else { "a condition" };
            let advice = format!("to call a function of your own, write `self::{name}(..)`");
            self.errors.at(name.span(), format!("the built-in `{name}` takes {takes}: {advice}"));
            return None;
        }
        let mut options = Options::new(name, args, self.errors);
        let kind = if name == "wait" {
            options.time().map(Kind::Wait)
        } else {
            let links = options.required("bb.ready").and_then(|code| condition::links(&code, options.errors));
            links.map(|links| Kind::Until(condition::joined(&links)))
        };
        options.finish();
        kind
    }

    /// Reports the node at `span` in this leaf. An `if`'s condition stays, for its own errors and for an editor.
    fn refuse_stray(&mut self, tokens: &[TokenTree], span: Span) -> Kind {
        let word = tokens.ident(0).map(Ident::to_string).unwrap_or_default();
        let advice = match word.as_str() {
            "loop" => "put `#[forever]` above a node",
            "while" => "put `#[repeat_while(..)]` above a node",
            "for" => "put `#[repeat(n)]` above a node",
            _ if tokens.len() == 1 => "write the steps as `sequence { .., .. }`",
            _ => "branch with `#[when(..)]` or `match`",
        };
        self.errors.at(span, format!("a leaf is plain Rust, and holds no nodes: {advice}"));
        let block = (0..tokens.len()).find(|&at| tokens.group(at, Delimiter::Brace).is_some()).unwrap_or(0);
        match word == "if" && block > 1 && !(1..block).any(|at| tokens.word(at, "let")) {
            true => Kind::Expression(tokens[1..block].to_vec()),
            false => Kind::Broken,
        }
    }
}
