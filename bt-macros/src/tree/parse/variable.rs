//! `#[local]` and `#[keep]`, and the variables that stand in for names after a mistake.

use super::Parser;
use crate::errors::Errors;
use crate::tokens::{At, is_keyword, label, list, split_commas, stream};
use crate::tree::ast::{Code, Condition, Kind, Node, Variable};
use crate::tree::usage::bindings;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::Token;
use syn::parse::{ParseStream, Parser as _};

/// More would only make a tree too deep.
const MAX_STAND_INS: usize = 8;

impl Parser<'_> {
    /// `name: Type = value, ..`: a node for each.
    pub(super) fn variables(&mut self, attribute: &Ident, mut tokens: &[TokenTree], mut child: Node) -> Node {
        let head = |input: ParseStream<'_>| {
            let name: Ident = input.parse()?;
            let ty = match input.parse::<Option<Token![:]>>()? {
                Some(_) => input.parse()?,
                None => Errors::as_type(name.span(), format!("a variable needs a type: write `{name}: Type = ..`")),
            };
            input.parse::<Token![=]>()?;
            Ok((name, ty, list(input.parse::<TokenStream>()?)))
        };
        let mut variables = Vec::new();
        while !tokens.is_empty() || variables.is_empty() {
            if tokens.word(0, "mut") {
                self.errors.at(tokens[0].span(), "a variable can always be changed: remove `mut`");
                tokens = &tokens[1..];
            }
            let Some((name, ty, rest)) = head.parse2(stream(tokens)).ok().filter(|(.., rest)| !rest.is_empty()) else {
                let span = tokens.first().map_or_else(|| attribute.span(), TokenTree::span);
                self.errors.at(span, format!("a variable needs a type and a value: `#[{attribute}(next: u8 = 0)]`"));
                child = self.with_lost_names(tokens, child);
                break;
            };
            let value = split_commas(&rest)[0].to_vec();
            let (own, later) = tokens.split_at(tokens.len() - (rest.len() - value.len()).min(tokens.len()));
            variables.push((format!("{attribute}({})", label(own)), Variable { name, ty, value }));
            tokens = later.get(1..).unwrap_or(&[]);
        }
        variables.into_iter().rev().fold(child, |child, (label, variable)| {
            let kind = if attribute == "local" { Kind::Local(variable) } else { Kind::Keep(variable) };
            Node { kind, span: attribute.span(), line: attribute.span(), label, children: vec![child] }
        })
    }

    /// Refuses each `mut` binding in the node's pattern. Every expression has its own copy, so a write would be lost.
    pub(super) fn without_mut(&mut self, mut node: Node) -> Node {
        let pattern = match &mut node.kind {
            Kind::When { condition: Condition::Let(matched), .. } | Kind::On { message: matched, .. } => {
                &mut matched.pattern
            }
            Kind::Arm { pattern, .. } => pattern,
            _ => return node,
        };
        let mut names = Vec::new();
        remove_mut(pattern, &mut names);
        for name in &names {
            let advice = format!("remove `mut`, and change a copy, as with `#[local({name}: Type = {name})]` below");
            self.errors.at(name.span(), format!("`{name}` cannot be changed, as a pattern only reads: {advice}"));
        }
        node.children = node.children.into_iter().map(|child| self.stand_ins(&names, child)).collect();
        node
    }

    /// `child`, with the names that an attribute may have been meant to bind. A mistake was just found in its `tokens`.
    pub(super) fn with_lost_names(&self, tokens: &[TokenTree], child: Node) -> Node {
        let parts = split_commas(tokens);
        let typed = (0..tokens.len()).filter(|&at| tokens.punct(at + 1, ':') && !tokens.punct(at + 2, ':'));
        let mut names: Vec<_> = typed.filter_map(|at| tokens.ident(at).cloned()).collect();
        names.extend(parts.first().into_iter().flat_map(|value| bindings(value)));
        names.retain(|name| {
            let is_reserved = is_keyword(&name.to_string()) || syn::parse2::<Ident>(quote!(#name)).is_err();
            !is_reserved && self.params.iter().all(|param| param.name != *name)
        });
        self.stand_ins(&names, child)
    }

    /// `child`, with variables of which rustc says nothing beyond the latest mistake.
    fn stand_ins(&self, names: &[Ident], child: Node) -> Node {
        names.iter().take(MAX_STAND_INS).fold(child, |child, name| {
            let Some(ty) = self.errors.latest_as_type() else { return child };
            let variable = Variable { name: name.clone(), ty, value: list(quote!(__bt::Default::default())) };
            let span = child.span;
            Node { kind: Kind::Local(variable), children: vec![child], ..Node::broken(span) }
        })
    }
}

/// Takes the `mut` from each `mut name` and `ref mut name`, and adds the name to `names`.
fn remove_mut(pattern: &mut Code, names: &mut Vec<Ident>) {
    for at in (0..pattern.len()).rev() {
        if let TokenTree::Group(group) = &mut pattern[at] {
            let (mut inside, found) = (list(group.stream()), names.len());
            remove_mut(&mut inside, names);
            if names.len() > found {
                let span = group.span();
                *group = Group::new(group.delimiter(), stream(&inside));
                group.set_span(span);
            }
        } else if pattern.word(at, "mut") && !pattern.punct(at.wrapping_sub(1), '&') {
            if let Some(name) = pattern.ident(at + 1).cloned() {
                names.insert(0, name);
                pattern.remove(at);
            }
        }
    }
}
