//! Composites and leaves.

use super::Parser;
use super::attribute::ATTRIBUTES;
use super::boundary::{lacks_comma, node_end};
use super::call::{starts_with_type, type_call};
use super::options::Options;
use super::rust_attribute::bracketed;
use crate::errors::nearest;
use crate::spot::line;
use crate::tokens::{At, is_keyword, is_type_name, label, list, unwrapped};
use crate::tree::ast::{Code, Kind, Node};
use crate::tree::check::MAX_DEPTH;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

pub const COMPOSITES: [&str; 8] =
    ["selector", "sequence", "simple_parallel", "parallel", "race", "random", "shuffle", "utility"];

/// Is this `name` or `name(options)`?
pub fn is_named(head: &[TokenTree]) -> bool {
    head.ident(0).is_some_and(|name| !is_keyword(&name.to_string()))
        && head.len() == 1 + usize::from(head.group(1, Delimiter::Parenthesis).is_some())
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
            (Some(_), ..) => self.below(attributes.iter().cloned().map(Into::into), |this| this.node(&unwrapped(own))),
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

    /// Nodes that stand where one should. Several are a `mistake`, and are checked under a selector.
    pub(super) fn single(&mut self, tokens: &[TokenTree], mistake: &str) -> Option<Node> {
        let mut nodes: Vec<_> = self.children(tokens, None).into_iter().map(|(node, _)| node).collect();
        let Some(&Node { span, .. }) = nodes.get(1) else { return nodes.pop() };
        self.errors.at(span, format!("{mistake}: put these in a `sequence {{ .. }}` or a `selector {{ .. }}`"));
        Some(Node { kind: Kind::Selector, children: nodes, ..Node::broken(span) })
    }

    fn node(&mut self, tokens: &[TokenTree]) -> Node {
        let Some(span) = tokens.first().map(TokenTree::span) else {
            return Node::broken(Span::call_site());
        };
        let (head, last) = (&tokens[..tokens.len() - 1], tokens.len() - 1);
        let body = tokens.group(last, Delimiter::Brace);
        let options = head.group(1, Delimiter::Parenthesis);
        let named = head.ident(0).filter(|name| {
            body.is_some()
                && is_named(head)
                && (!is_type_name(&name.to_string()) || self.means_built_in(tokens, &COMPOSITES))
        });
        let is_composite =
            named.is_some() || head.word(0, "match") || starts_with_type(head) && type_call(head).is_some();
        let Some(body) = body.filter(|_| is_composite) else {
            return self.leaf(tokens);
        };
        if self.depth == MAX_DEPTH {
            // `check` reports it.
            return Node::broken(span);
        }

        if let Some(node) = named.and_then(|name| self.attribute_as_composite(name, head, body)) {
            return node;
        }

        self.depth += 1;
        let inside = list(body.stream());
        let (kind, children) = if let Some(name) = named {
            self.composite(name, &options.map_or_else(Vec::new, |options| list(options.stream())), &inside)
        } else if head.word(0, "match") {
            (Kind::Match(head[1..].to_vec()), self.arms(&inside))
        } else {
            let children = self.children(&inside, None).into_iter().map(|(child, _)| child).collect();
            (self.configured(type_call(head).map_or(Kind::Sequence, Kind::Composite)), children)
        };
        self.depth -= 1;
        Node { kind, span, line: line(tokens), label: label(head), children }
    }

    /// `repeat(3) { .. }`, which is read as `#[repeat(3)] ..`.
    fn attribute_as_composite(&mut self, name: &Ident, head: &[TokenTree], body: &Group) -> Option<Node> {
        let word = name.to_string();
        if COMPOSITES.contains(&&*word) || nearest(&word, &COMPOSITES).is_some() {
            return None;
        }
        let meant = Ident::new(nearest(&word, &ATTRIBUTES)?, name.span());
        let attribute = [&[meant.into()], &head[1..]].concat();
        let advice = format!("write `#[{}]` above a node, or above a `sequence {{ .. }}`", label(&attribute));
        self.errors.at(name.span(), format!("`{word}` is no composite: {advice}"));
        self.depth += 1;
        let children = self.below(head.iter().cloned(), |this| this.children(&list(body.stream()), None));
        self.depth -= 1;
        let children: Vec<_> = children.into_iter().map(|(child, _)| child).collect();
        let kind = if children.is_empty() { Kind::Broken } else { Kind::Selector };
        let child = Node { kind, children, ..Node::broken(name.span()) };
        Some(self.attribute(&bracketed(&attribute, name.span()), child, None, &mut None))
    }

    pub(super) fn composite(&mut self, name: &Ident, options: &[TokenTree], body: &[TokenTree]) -> (Kind, Vec<Node>) {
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
            let child = self.below(head.iter().cloned(), |this| this.child(&mut tokens, None));
            let child = child.map_or_else(|| Node::broken(span), |(child, _)| child);
            let end =
                (0..body.len() - tokens.len()).rfind(|&at| !body.punct(at, ',')).map_or(span, |at| body[at].span());
            let guard = (0..head.len()).find(|&at| head.word(at, "if"));
            let kind = Kind::Arm {
                pattern: head[..guard.unwrap_or(head.len())].to_vec(),
                guard: guard.map(|at| head[at + 1..].to_vec()),
                end,
            };
            if enabled {
                arms.push(self.without_mut(Node { kind, span, line, label: label(head), children: vec![child] }));
            }
        }
        arms
    }
}
