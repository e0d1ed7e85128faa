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
    /// Why `callee` is not of this family, which is `Task` for any leaf. The `signature` is `None` if it has no hooks.
    pub const fn fault(self, callee: &str, signature: Option<Option<Signature>>) -> Option<Message> {
        match (self, signature) {
            (_, None) => {
                let (wanted, nor) = (self.name(), if matches!(self, Self::Task) { " or tree" } else { "" });
                let advice = ["put `#[", wanted, "]` on an `impl ", callee, "` block"];
                Some(Message::of(&["`", callee, "` is no ", wanted, nor, ": "]).and(&advice))
            }
            (Self::Task, Some(Some(Signature { family: Self::Tree, .. }))) => None,
            (_, Some(Some(Signature { family, .. }))) if family as u8 != self as u8 => {
                let (found, (how, place)) = (family.name(), family.usage());
                Some(Message::of(&["`", callee, "` is a ", found, ", not a ", self.name(), ": write it ", how, place]))
            }
            _ => None,
        }
    }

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

/// What is known of one of a call's arguments.
#[derive(Clone, Copy)]
pub enum Argument {
    /// One of the caller's boards: its name, its keys, and whether it is lent for writing.
    Board(&'static str, &'static BoardInfo, bool),
    NoBoard,
    Unknown,
}

/// One of a callee's parameters.
pub struct Parameter {
    pub name: &'static str,
    /// If it is known to be a board: which, and whether for writing.
    pub board: Option<(&'static BoardInfo, bool)>,
}

/// What a callee takes. Of one whose traits are written by hand, nothing is known.
pub struct Signature {
    pub family: Family,
    pub params: &'static [Parameter],
    /// `None` if it runs on either clock.
    pub integer_clock: Option<bool>,
}

/// A call, as it is written.
pub struct CallSite {
    pub callee: &'static str,
    pub built: bool,
    pub args: &'static [Argument],
    pub integer_clock: bool,
}

impl CallSite {
    /// What is wrong with the call, whose callee is of the right family.
    pub const fn fault(&self, signature: Option<Option<Signature>>, has_default: bool) -> Option<Message> {
        let Some(Some(signature)) = signature else { return None };
        let (callee, is_tree) = (self.callee, matches!(signature.family, Family::Tree));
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

    const fn miscounted(&self, params: &[Parameter]) -> Message {
        let too = if self.args.len() < params.len() { "few" } else { "many" };
        self.takes(Message::of(&["too ", too, " arguments: "]), params)
    }

    const fn takes(&self, message: Message, mut params: &[Parameter]) -> Message {
        let mut message = message.and(&["`", self.callee, "` takes `("]);
        while let [param, rest @ ..] = params {
            (message, params) = (message.and(&[param.name, if rest.is_empty() { "" } else { ", " }]), rest);
        }
        message.and(&[")`"])
    }

    const fn wrong_board(&self, all: &[Parameter]) -> Option<Message> {
        let (callee, mut params, mut args) = (self.callee, all, self.args);
        while let ([param, later_params @ ..], [arg, later_args @ ..]) = (params, args) {
            match (param.board, *arg) {
                (Some((wanted, _)), Argument::NoBoard) => {
                    let text = ["the argument for `", param.name, "` must be a `Board<", wanted.name, ">`: "];
                    return Some(self.takes(Message::of(&text), all));
                }
                (Some((&BoardInfo { name: wanted, .. }, _)), Argument::Board(name, given, _))
                    if !given.extends(wanted) =>
                {
                    let text =
                        ["`", callee, "` takes a `Board<", wanted, ">`, and `", name, "` is a `Board<", given.name];
                    let advice = [">`: pass the right board, or make `", wanted, "` its `#[blackboard(base)]`"];
                    return Some(Message::of(&text).and(&advice));
                }
                (Some((wanted, true)), Argument::Board(name, _, false)) => {
                    let text =
                        ["`", callee, "` takes a `&mut Board<", wanted.name, ">`, and `", name, "` is lent as `&`: "];
                    return Some(Message::of(&text).and(&["lend it as `&mut`"]));
                }
                _ => (params, args) = (later_params, later_args),
            }
        }
        None
    }
}
