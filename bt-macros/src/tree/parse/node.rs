//! Composites and leaves.

use super::Parser;
use super::call::{call, starts_with_type, type_call};
use super::options::Options;
use crate::spot::line;
use crate::tokens::{At, is_keyword, is_type_name, label, list, unwrapped};
use crate::tree::ast::{Code, Kind, Node};
use crate::tree::check::MAX_DEPTH;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

const COMPOSITES: [&str; 8] =
    ["selector", "sequence", "simple_parallel", "parallel", "race", "random", "shuffle", "utility"];

/// Where the node at the front ends: at a comma, or after the braces that close it.
fn node_end(tokens: &[TokenTree]) -> usize {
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
fn lacks_comma(tokens: &[TokenTree], at: usize) -> bool {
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

/// The first composite that stands in a block of this expression, as in `if ready { sequence { .. } }`.
fn nested_composite(tokens: &[TokenTree]) -> Option<Span> {
    (0..tokens.len()).filter_map(|at| tokens.group(at, Delimiter::Brace)).find_map(|block| {
        let inside = list(block.stream());
        let is_composite = COMPOSITES.iter().any(|word| inside.word(0, word));
        inside.group(1, Delimiter::Brace).filter(|_| is_composite).map(|_| inside[0].span())
    })
}

impl Parser<'_> {
    /// A list of nodes, each with its `#[weight]` or `#[score]` if that is the attribute that it may be `ranked` by.
    pub(super) fn children(&mut self, mut tokens: &[TokenTree], ranked: Option<&str>) -> Vec<(Node, Option<Code>)> {
        let mut children = Vec::new();
        while !tokens.is_empty() {
            children.extend(self.child(&mut tokens, ranked));
        }
        children
    }

    /// Takes one node, with its attributes and its comma. Gives `None` if it is configured out.
    fn child(&mut self, tokens: &mut &[TokenTree], ranked: Option<&str>) -> Option<(Node, Option<Code>)> {
        let (attributes, enabled) = self.take_attributes(tokens);
        let end = node_end(tokens);
        let (own, after) = (&tokens[..end], tokens.get(end));
        if tokens.punct(end, ';') {
            self.errors.at(tokens[end].span(), "nodes are separated by commas: write `,`");
        } else if lacks_comma(tokens, end) {
            self.errors.at(tokens[end - 1].span(), "nodes are separated by commas: add `,` after this");
        }
        *tokens = &tokens[end + usize::from(tokens.punct(end, ',') || tokens.punct(end, ';'))..];
        if !enabled {
            return None;
        }
        let mut node = match (own.first(), attributes.last(), after) {
            (Some(_), ..) => self.node(&unwrapped(own)),
            (None, Some(last), _) => {
                self.errors.at(last.span(), "an attribute wraps the node below it: add one, with no comma between");
                Node::broken(last.span())
            }
            (None, None, comma) => {
                self.errors.at(comma?.span(), "expected a node before this comma");
                return None;
            }
        };
        let mut rank = None;
        for attribute in attributes.iter().rev() {
            node = self.attribute(attribute, node, ranked, &mut rank);
        }
        Some((node, rank))
    }

    /// The attributes at the front, without doc comments and `cfg`s, and whether those `cfg`s hold.
    fn take_attributes(&mut self, tokens: &mut &[TokenTree]) -> (Vec<Group>, bool) {
        let (mut attributes, mut enabled) = (Vec::new(), true);
        while let (true, Some(attribute)) = (tokens.punct(0, '#'), tokens.group(1, Delimiter::Bracket)) {
            let inside = unwrapped(&list(attribute.stream()));
            match inside.group(1, Delimiter::Parenthesis) {
                Some(predicate) if inside.word(0, "cfg") => enabled = enabled && self.cfgs.holds(predicate),
                _ if inside.word(0, "doc") => {}
                // That many are too deep already, which `check` reports.
                _ if attributes.len() == MAX_DEPTH => {}
                _ => attributes.push(attribute.clone()),
            }
            *tokens = &tokens[2..];
        }
        (attributes, enabled)
    }

    fn node(&mut self, tokens: &[TokenTree]) -> Node {
        let Some(span) = tokens.first().map(TokenTree::span) else {
            return Node::broken(Span::call_site());
        };
        let (head, last) = (&tokens[..tokens.len() - 1], tokens.len() - 1);
        let body = tokens.group(last, Delimiter::Brace);
        let options = head.group(1, Delimiter::Parenthesis);
        let named = head.ident(0).filter(|name| {
            let name = name.to_string();
            !is_keyword(&name) && !is_type_name(&name) && head.len() == 1 + usize::from(options.is_some())
        });
        let is_composite =
            named.is_some() || head.word(0, "match") || starts_with_type(head) && type_call(head).is_some();
        let Some(body) = body.filter(|_| is_composite) else {
            return Node {
                kind: self.leaf(tokens),
                span,
                line: line(tokens),
                label: label(tokens),
                children: Vec::new(),
            };
        };
        if self.depth == MAX_DEPTH {
            // `check` reports it.
            return Node::broken(span);
        }

        self.depth += 1;
        let inside = list(body.stream());
        let (kind, children) = if let Some(name) = named {
            self.composite(name, &options.map_or_else(Vec::new, |options| list(options.stream())), &inside)
        } else if head.word(0, "match") {
            (Kind::Match(head[1..].to_vec()), self.arms(&inside))
        } else {
            let children = self.children(&inside, None).into_iter().map(|(child, _)| child).collect();
            (type_call(head).map_or(Kind::Sequence, Kind::Composite), children)
        };
        self.depth -= 1;
        Node { kind, span, line: line(tokens), label: label(head), children }
    }

    fn composite(&mut self, name: &Ident, options: &[TokenTree], body: &[TokenTree]) -> (Kind, Vec<Node>) {
        let mut word = name.to_string();
        if !COMPOSITES.contains(&&*word) {
            // Failing a near one, the children are still checked, under the composite that objects to least.
            word = self.errors.unknown(name.span(), "composite", &word, &COMPOSITES).unwrap_or_default().to_owned();
        }
        let ranked = match word.as_str() {
            "random" => Some("weight"),
            "utility" => Some("score"),
            _ => None,
        };
        let (children, ranks) = self.children(body, ranked).into_iter().unzip();
        let mut options = Options::new(name, options, self.errors);
        let kind = match word.as_str() {
            "selector" => Kind::Selector,
            "sequence" => Kind::Sequence,
            "simple_parallel" => Kind::SimpleParallel { delayed: options.switch("finish", "immediate", "delayed") },
            "parallel" => Kind::Parallel { need: options.value("need") },
            "race" => Kind::Race,
            "random" => Kind::Random { weights: ranks, give_up: options.switch("on_failure", "redraw", "fail") },
            "shuffle" => Kind::Shuffle,
            "utility" => Kind::Utility { scores: ranks },
            _ => return (Kind::Selector, children),
        };
        options.finish();
        (kind, children)
    }

    fn arms(&mut self, mut tokens: &[TokenTree]) -> Vec<Node> {
        let mut arms = Vec::new();
        while !tokens.is_empty() {
            let (attributes, enabled) = self.take_attributes(&mut tokens);
            if let Some(attribute) = attributes.first() {
                self.errors.at(attribute.span(), "an arm's attributes go on its node, after the `=>`");
            }
            let Some(arrow) = (1..tokens.len()).find(|&at| tokens.joint(at, '=', '>')) else {
                if let Some(token) = tokens.first() {
                    self.errors.at(token.span(), "an arm is written `pattern => node`");
                }
                break;
            };
            let (head, span) = (&tokens[..arrow], tokens[0].span());
            let line = line(tokens);
            tokens = &tokens[arrow + 2..];
            if tokens.is_empty() {
                self.errors.at(span, "this arm needs a node after its `=>`");
            }
            let body = tokens;
            let child = self.child(&mut tokens, None).map_or_else(|| Node::broken(span), |(child, _)| child);
            let end =
                (0..body.len() - tokens.len()).rfind(|&at| !body.punct(at, ',')).map_or(span, |at| body[at].span());
            let guard = (0..head.len()).find(|&at| head.word(at, "if"));
            let kind = Kind::Arm {
                pattern: head[..guard.unwrap_or(head.len())].to_vec(),
                guard: guard.map(|at| head[at + 1..].to_vec()),
                end,
            };
            arms.extend(enabled.then(|| Node { kind, span, line, label: label(head), children: vec![child] }));
        }
        arms
    }

    fn leaf(&mut self, tokens: &[TokenTree]) -> Kind {
        if tokens.len() == 1 && tokens.word(0, "idle") {
            return Kind::Idle;
        }
        if let (2, Some(name), Some(inside)) = (tokens.len(), tokens.ident(0), tokens.group(1, Delimiter::Parenthesis))
        {
            if name == "wait" || name == "until" {
                let inside = list(inside.stream());
                let mut options = Options::new(name, &inside, self.errors);
                let kind = if name == "wait" {
                    options.time().map(Kind::Wait)
                } else {
                    options.required("bb.ready").map(Kind::Until)
                };
                options.finish();
                return kind.unwrap_or(Kind::Broken);
            }
        }
        if let Some(span) = nested_composite(tokens) {
            self.errors.at(span, "a leaf is plain Rust, and holds no nodes: branch with `#[when(..)]` or `match`");
            return Kind::Broken;
        }
        call(tokens).map_or_else(|| Kind::Expression(tokens.to_vec()), Kind::Call)
    }
}
