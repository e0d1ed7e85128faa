//! Rust's own attributes, on nodes, arguments and parameters.

use super::Parser;
use crate::tokens::{At, label, list, split_commas, stream, unwrapped};
use crate::tree::ast::{Kind, Work};
use crate::tree::check::MAX_DEPTH;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

/// An attribute that holds these tokens.
pub fn bracketed(tokens: &[TokenTree], span: Span) -> Group {
    let mut group = Group::new(Delimiter::Bracket, stream(tokens));
    group.set_span(span);
    group
}

impl Parser<'_> {
    /// The tree's attributes at the front, and whether the `cfg`s among them hold.
    pub(super) fn take_attributes(&mut self, tokens: &mut &[TokenTree]) -> (Vec<Group>, bool) {
        let (mut attributes, mut enabled) = (Vec::new(), true);
        while let (true, Some(attribute)) = (tokens.punct(0, '#'), tokens.group(1, Delimiter::Bracket)) {
            self.sort_attribute(attribute, &mut attributes, &mut enabled);
            *tokens = &tokens[2..];
        }
        (attributes, enabled)
    }

    /// Deals with one of Rust's own attributes, and adds any other to the `attributes`.
    fn sort_attribute(&mut self, attribute: &Group, attributes: &mut Vec<Group>, enabled: &mut bool) {
        let inside = unwrapped(&list(attribute.stream()));
        let word = inside.ident(0).map(Ident::to_string).unwrap_or_default();
        match (word.as_str(), inside.group(1, Delimiter::Parenthesis)) {
            ("cfg", Some(predicate)) => *enabled = *enabled && self.cfgs.holds(predicate),
            ("cfg_attr", Some(group)) => {
                let parts = list(group.stream());
                let parts = split_commas(&parts);
                let Some((predicate, given)) = parts.split_first() else { return };
                if self.cfgs.holds(&Group::new(Delimiter::Parenthesis, stream(predicate))) {
                    for part in given {
                        self.sort_attribute(&bracketed(part, group.span()), attributes, enabled);
                    }
                }
            }
            ("doc" | "rustfmt", _) => {}
            _ if self.misplaced_lint(&inside) => {}
            // That many are too deep already, which `check` reports.
            _ if attributes.len() == MAX_DEPTH => {}
            _ => attributes.push(attribute.clone()),
        }
    }

    /// Reports this attribute, of a node or a parameter, if it sets a lint's level.
    pub(super) fn misplaced_lint(&mut self, attribute: &[TokenTree]) -> bool {
        let (Some(level), Some(lints)) = (attribute.ident(0), attribute.group(1, Delimiter::Parenthesis)) else {
            return false;
        };
        // Only these three levels are passed on from a tree to its expressions.
        let meant = match level.to_string().as_str() {
            "allow" | "expect" => "allow",
            "warn" => "warn",
            "deny" | "forbid" => "deny",
            _ => return false,
        };
        let advice = format!("write `#[{meant}({})]` above its `struct`", label(&list(lints.stream())));
        self.errors.at(level.span(), format!("a lint's level is set for the whole tree: {advice}"));
        self.allows.extend((meant == "allow").then(|| syn::parse_quote!(#[allow #lints])));
        true
    }

    /// Drops the arguments of a type's call whose `#[cfg]` does not hold.
    pub(super) fn configured(&mut self, mut kind: Kind) -> Kind {
        if let Kind::Call(call)
        | Kind::Composite(call)
        | Kind::Decorator { call, .. }
        | Kind::Service { work: Work::Typed(call), .. } = &mut kind
        {
            call.args.retain_mut(|arg| {
                let mut rest = arg.as_slice();
                let (others, enabled) = self.take_attributes(&mut rest);
                if others.is_empty() {
                    arg.drain(..arg.len() - rest.len());
                }
                enabled
            });
        }
        kind
    }
}
