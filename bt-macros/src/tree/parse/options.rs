//! What stands in a node's parentheses: a value, then `name = value` options and flags.

use crate::errors::{Errors, nearest};
use crate::tokens::{At, label, split_commas, unwrapped};
use crate::tree::ast::{Abort, Code, Time};
use proc_macro2::{Ident, Span, TokenTree};

pub struct Options<'a> {
    pub errors: &'a mut Errors,
    /// The node's name.
    name: &'a Ident,
    parts: Vec<&'a [TokenTree]>,
    /// The options that were asked for, which are the ones that this node has.
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub fn new(name: &'a Ident, tokens: &'a [TokenTree], errors: &'a mut Errors) -> Self {
        let parts = split_commas(tokens).into_iter().filter(|part| !part.is_empty()).collect();
        Self { errors, name, parts, known: Vec::new() }
    }

    /// The first value, if there is one.
    pub fn optional(&mut self) -> Option<Code> {
        (!self.parts.is_empty()).then(|| self.parts.remove(0).to_vec())
    }

    /// The first value. `example` shows one.
    pub fn required(&mut self, example: &str) -> Option<Code> {
        let (value, name) = (self.optional(), self.name);
        if value.is_none() {
            self.errors.at(name.span(), format!("`{name}` needs a value: write `{name}({example})`"));
        }
        value
    }

    fn take(&mut self, name: &'static str) -> Option<&'a [TokenTree]> {
        self.known.push(name);
        let exact = self.parts.iter().position(|part| part.word(0, name));
        let is_near = |part: &&[TokenTree]| option_name(part).is_some_and(|found| nearest(&found, &[name]).is_some());
        let part = self.parts.remove(exact.or_else(|| self.parts.iter().position(is_near))?);
        if exact.is_none() {
            self.errors.unknown(part[0].span(), "option", &part[0].to_string(), &[name]);
        }
        Some(part)
    }

    pub fn flag(&mut self, name: &'static str) -> bool {
        let part = self.take(name);
        if let Some(extra) = part.and_then(|part| part.get(1)) {
            self.errors.at(extra.span(), format!("`{name}` takes no value: write just `{name}`"));
        }
        part.is_some()
    }

    pub fn value(&mut self, name: &'static str) -> Option<Code> {
        let part = self.take(name)?;
        if !part.punct(1, '=') || part.len() < 3 {
            self.errors.at(part[0].span(), format!("`{name}` needs a value: write `{name} = ..`"));
            return None;
        }
        Some(part[2..].to_vec())
    }

    /// An option whose value is one of `words`. The first stands in for any other.
    pub fn choice(&mut self, name: &'static str, what: &str, words: &[&'static str]) -> Option<(&'static str, Span)> {
        let value = unwrapped(&self.value(name)?);
        let (text, span) = (label(&value), value.first().map_or_else(|| self.name.span(), TokenTree::span));
        let word = words.iter().copied().find(|word| *word == text);
        let word = word.or_else(|| self.errors.unknown(span, what, &text, words)).unwrap_or(words[0]);
        Some((word, span))
    }

    /// Whether an option with two values has the `second`, which is not its default.
    pub fn switch(&mut self, name: &'static str, first: &'static str, second: &'static str) -> bool {
        self.choice(name, "value", &[first, second]).is_some_and(|(word, _)| word == second)
    }

    pub fn abort(&mut self) -> Abort {
        let Some((mode, span)) = self.choice("abort", "abort mode", &["self", "lower_priority", "both", "none"]) else {
            return Abort::default();
        };
        Abort { own: matches!(mode, "self" | "both"), lower: matches!(mode, "lower_priority" | "both").then_some(span) }
    }

    pub fn time(&mut self) -> Option<Time> {
        let (time, deviation) = (self.required("2s"), self.value("deviation"));
        Some(Time { time: time?, deviation })
    }

    /// Reports whatever was not asked for.
    pub fn finish(self) {
        for part in self.parts {
            let (span, node) = (part[0].span(), self.name);
            match option_name(part) {
                Some(name) if self.known.contains(&&*name) => self.errors.at(span, format!("`{name}` is given twice")),
                Some(name) if !self.known.is_empty() => _ = self.errors.unknown(span, "option", &name, &self.known),
                _ if self.known.is_empty() => self.errors.at(span, format!("`{node}` takes nothing more: remove this")),
                _ => self.errors.at(span, format!("expected an option of `{node}`: `{}`", self.known.join("`, `"))),
            }
        }
    }
}

/// The name in `name` or `name = value`.
fn option_name(part: &[TokenTree]) -> Option<String> {
    part.ident(0).filter(|_| part.len() == 1 || part.equals(1)).map(Ident::to_string)
}
