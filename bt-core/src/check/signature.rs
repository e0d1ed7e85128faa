//! Compares a call of a user's type with what that type takes.

use super::Message;
use crate::inspect::BoardInfo;

#[derive(Clone, Copy)]
pub enum Family {
    Tree,
    Task,
    Service,
    Decorator,
    Composite,
}

impl Family {
    const fn name(self) -> &'static str {
        ["tree", "task", "service", "decorator", "composite"][self as usize]
    }

    /// What stands before and after a call of one.
    const fn usage(self) -> (&'static str, &'static str) {
        match self {
            Self::Tree | Self::Task => ("as a leaf", ""),
            Self::Service => ("as `#[service(..)]`", ", above a node"),
            Self::Decorator => ("as `#[decorator(..)]`", ", above a node"),
            Self::Composite => ("with its children", " in braces"),
        }
    }
}

/// One of a callee's parameters, or of a call's arguments.
pub struct Argument {
    pub name: &'static str,
    /// If it is known to be a board: which, and whether for writing.
    pub board: Option<(&'static BoardInfo, bool)>,
}

/// What a callee takes. Of one whose traits are written by hand, nothing is known.
pub struct Signature {
    pub family: Family,
    pub params: &'static [Argument],
    /// `None` if it runs on either clock.
    pub integer_clock: Option<bool>,
}

/// A call, as it is written. A leaf's `family` is `Task`.
pub struct CallSite {
    pub callee: &'static str,
    pub family: Family,
    pub built: bool,
    pub args: &'static [Argument],
    pub integer_clock: bool,
}

impl CallSite {
    /// What is wrong with the call. The `signature` is `None` if the callee has no hooks.
    pub const fn fault(&self, signature: Option<Option<Signature>>, has_default: bool) -> Option<Message> {
        let (callee, wanted) = (self.callee, self.family.name());
        let Some(signature) = signature else {
            let nor = if matches!(self.family, Family::Task) { " or tree" } else { "" };
            let advice = ["put `#[", wanted, "]` on an `impl ", callee, "` block"];
            return Some(Message::of(&["`", callee, "` is no ", wanted, nor, ": "]).and(&advice));
        };
        let Some(signature) = signature else { return None };
        let is_tree = matches!(signature.family, Family::Tree);
        if (if is_tree { Family::Task } else { signature.family }) as u8 != self.family as u8 {
            let (found, (how, place)) = (signature.family.name(), signature.family.usage());
            return Some(Message::of(&["`", callee, "` is a ", found, ", not a ", wanted, ": write it ", how, place]));
        }
        if is_tree && self.built {
            let text = ["a subtree's state lives in its caller, so it is not built: write just `", callee, "(..)`"];
            return Some(Message::of(&text));
        }
        if !is_tree && !self.built && !has_default {
            let advice = ["build it first, as in `", callee, "::new(..)(..)`, or add `#[derive(Default)]` to it"];
            return Some(Message::of(&["`", callee, "` has no `Default`: "]).and(&advice));
        }
        if signature.params.len() != self.args.len() {
            return Some(self.miscounted(signature.params));
        }
        match signature.integer_clock {
            Some(integer) if integer != self.integer_clock => {
                let (theirs, ours) = if integer { ("u32", "Duration") } else { ("Duration", "u32") };
                let advice = if is_tree { "both trees the same `#[clock]`" } else { "`Progress` the tree's clock" };
                let text =
                    ["`", callee, "` counts time in `", theirs, "`, and this tree in `", ours, "`: give ", advice];
                Some(Message::of(&text))
            }
            _ => self.wrong_board(signature.params),
        }
    }

    const fn miscounted(&self, mut params: &[Argument]) -> Message {
        let too = if self.args.len() < params.len() { "few" } else { "many" };
        let mut message = Message::of(&["too ", too, " arguments: `", self.callee, "` takes `("]);
        while let [param, rest @ ..] = params {
            (message, params) = (message.and(&[param.name, if rest.is_empty() { "" } else { ", " }]), rest);
        }
        message.and(&[")`"])
    }

    const fn wrong_board(&self, mut params: &[Argument]) -> Option<Message> {
        let (callee, mut args) = (self.callee, self.args);
        while let ([param, later_params @ ..], [arg, later_args @ ..]) = (params, args) {
            if let (Some((wanted, writes)), Some((given, writable))) = (param.board, arg.board) {
                let (wanted, name) = (wanted.name, arg.name);
                if !given.extends(wanted) {
                    let text =
                        ["`", callee, "` takes a `Board<", wanted, ">`, and `", name, "` is a `Board<", given.name];
                    let advice = [">`: pass the right board, or make `", wanted, "` its `#[blackboard(base)]`"];
                    return Some(Message::of(&text).and(&advice));
                }
                if writes && !writable {
                    let text = ["`", callee, "` takes a `&mut Board<", wanted, ">`, and `", name, "` is lent as `&`: "];
                    return Some(Message::of(&text).and(&["lend it as `&mut`"]));
                }
            }
            (params, args) = (later_params, later_args);
        }
        None
    }
}
