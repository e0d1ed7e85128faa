//! Tells a hook under a wrong name, which would never be called, from a helper method.

use super::parse::borrows;
use crate::tokens::{At, list, mentions, name};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::{ImplItem, ItemImpl, Signature};

const BEGINNING: &[&str] =
    &["start", "enter", "entry", "begin", "init", "initialise", "initialize", "activate", "become_relevant"];
const ENDING: &[&str] = &["finish", "finished", "exit", "end", "leave", "terminate", "deactivate", "cease_relevant"];

/// What this library's other families, and other libraries, call a hook. Any may have `on_` in front.
fn aliases(hook: &str) -> &'static [&'static str] {
    match hook {
        "start" | "enter" => BEGINNING,
        "tick" => &["update", "run", "running", "execute", "execute_task", "tick_task", "tick_node"],
        "abort" => &["aborted", "abort_task", "cancel", "cancelled", "halt", "halted", "interrupt", "stop"],
        "finish" | "exit" => ENDING,
        "check" => &["condition", "can_run", "can_execute", "evaluate"],
        _ => &["next_child", "choose", "pick", "select"],
    }
}

/// Which of the `absent` hooks this method of the block was meant to be.
pub fn meant<'a>(method: &Signature, block: &ItemImpl, mut absent: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = name(&method.ident);
    let handled = written.strip_prefix("on_");
    let (word, receiver) = (handled.unwrap_or(&written), method.receiver());
    // One that takes `self` by value is a builder's.
    if receiver.is_some_and(|it| !borrows(it)) {
        return None;
    }
    // Without `&mut self`, `init` or `end` is more likely a constructor or a getter.
    let acts = handled.is_some() || receiver.is_some_and(|it| mentions(it.to_token_stream(), &|word| word == "mut"));
    let hook = absent.find(|&hook| {
        let is_slip = (handled.is_some() || receiver.is_some()) && strsim::damerau_levenshtein(word, hook) <= 1;
        is_slip || (acts || hook == "check" && receiver.is_some()) && aliases(hook).contains(&word)
    })?;
    let mut others =
        block.items.iter().filter(|item| !matches!(item, ImplItem::Fn(it) if it.sig.ident == method.ident));
    (!others.any(|item| calls(&list(item.to_token_stream()), &method.ident))).then_some(hook)
}

/// Could the block's own `method` be used here? After `other.`, the name is another type's.
fn calls(tokens: &[TokenTree], method: &Ident) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => calls(&list(group.stream()), method),
        TokenTree::Ident(word) if word == method => {
            let is_local = |name: &Ident| {
                name == "self" || (1..at).any(|at| tokens.ident(at) == Some(name) && tokens.word(at - 1, "mut"))
            };
            !tokens.punct(at.wrapping_sub(1), '.') || tokens.ident(at.wrapping_sub(2)).is_none_or(is_local)
        }
        _ => false,
    })
}
