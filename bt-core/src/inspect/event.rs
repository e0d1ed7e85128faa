//! What happens in a tick, and the words for it.

use super::node::OneLine;
use super::{KeySet, NodeKind, NodeRef};
use crate::Outcome;
use core::fmt;

/// Something that happened in a tick. It prints as one line, with its cause and its place in the source.
///
/// ```
/// use bt_core::{inspect::Event, prelude::*};
///
/// tree! { struct Nap(noise: u8) { #[when(noise < 20, abort = self)] idle } }
///
/// let (mut nap, mut log) = (Nap::new(), Vec::new());
/// nap.tick(Duration::ZERO, 0);
/// nap.tick_traced(&mut |event: Event| log.push(event.to_string()), Duration::ZERO, 90);
/// assert!(log[0].starts_with("aborted by `noise < 20` at "));
/// assert!(log[0].ends_with(": it no longer holds"));
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A node was entered.
    Enter(NodeRef),
    /// A node was left.
    Exit(NodeRef, Outcome),
    /// A guard was false on entry. It is neither entered nor left.
    Refuse(NodeRef),
    /// An abort began. The aborted nodes' exits follow, in later ticks if a task winds down.
    Abort {
        /// The node that caused it.
        by: NodeRef,
        /// Why.
        reason: Reason,
    },
    /// A service ran.
    Service(NodeRef),
    /// Keys were written, or lent for writing. Their values may be what they were.
    Write {
        /// The node that did so, or `None` for writes since the last tick.
        by: Option<NodeRef>,
        /// The keys.
        keys: KeySet,
    },
}

/// Why a branch is aborted.
///
/// ```
/// use bt_core::{inspect::{Event, Reason}, prelude::*};
///
/// tree! { struct Nap() { #[time_limit(1s)] idle } }
///
/// let (mut nap, mut why) = (Nap::new(), None);
/// nap.tick(Duration::ZERO);
/// nap.tick_traced(&mut |event| if let Event::Abort { reason, .. } = event { why = Some(reason) }, Duration::from_secs(1));
/// assert_eq!(why, Some(Reason::TimedOut));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// A guard above it became false.
    Fell,
    /// An observer of higher priority rose.
    Rose,
    /// A key took another value, a message came, or another arm matches.
    Changed,
    /// Its time limit ended.
    TimedOut,
    /// A parallel or a decorator has its result.
    Decided,
    /// [`stop_traced`](crate::Tick::stop_traced) was called.
    Stopped,
}

impl Event {
    /// The node that it is about, or that caused it. A write from outside the tree has none.
    pub fn node(self) -> Option<NodeRef> {
        match self {
            Self::Enter(node) | Self::Exit(node, _) | Self::Refuse(node) | Self::Service(node) => Some(node),
            Self::Abort { by, .. } => Some(by),
            Self::Write { by, .. } => by,
        }
    }

    /// The words that its line starts with.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Enter(_) => "entered",
            Self::Exit(_, Outcome::Succeeded) => "succeeded",
            Self::Exit(_, Outcome::Failed) => "failed",
            Self::Exit(_, Outcome::Aborted) => "aborted",
            Self::Refuse(_) => "refused by",
            Self::Abort { .. } => "aborted by",
            Self::Service(_) => "ran",
            Self::Write { .. } => "wrote",
        }
    }

    /// For an abort or a refusal, what came over the node that caused it.
    pub fn why(self) -> Option<&'static str> {
        Some(match (self, self.node()?.kind()) {
            (Self::Refuse(_), NodeKind::Cooldown) => "it is cooling down",
            (Self::Refuse(_), NodeKind::On) => "no such message is waiting",
            (Self::Refuse(_), _) => "it does not hold",
            (Self::Abort { reason, .. }, kind) => match (reason, kind) {
                (Reason::Fell, _) => "it no longer holds",
                (Reason::Rose, _) => "its branch has higher priority, and can start",
                (Reason::Changed, NodeKind::On) => "another message came",
                (Reason::Changed, NodeKind::Match) => "another arm matches",
                (Reason::Changed, _) => "a key that it names took another value",
                (Reason::TimedOut, _) => "its time is up",
                (Reason::Decided, _) => "it has its result",
                (Reason::Stopped, _) => "the tree was stopped",
            },
            _ => return None,
        })
    }

    /// Its line without the source location and the explanation, such as `aborted by bb.health < 20`.
    pub fn brief(self) -> impl fmt::Display {
        Brief(self)
    }

    /// The text that stands for its node: a guard's condition if that is the cause.
    pub(crate) fn subject(self) -> &'static str {
        self.node().map_or("", |node| if self.why().is_some() { node.condition() } else { node.label() })
    }
}

struct Brief(Event);

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Event::Write { by: None, .. } => self.0.fmt(f),
            Event::Write { keys, .. } => write!(f, "wrote {keys}"),
            event => write!(f, "{} {}", event.verb(), OneLine(event.subject())),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb())?;
        if let Self::Write { keys, by } = self {
            write!(f, " {keys} {}", if by.is_some() { "in" } else { "from outside" })?;
        }
        if let Some(node) = self.node() {
            write!(f, " `{}` at {}:{}", OneLine(self.subject()), node.file(), node.line())?;
        }
        self.why().map_or(Ok(()), |why| write!(f, ": {why}"))
    }
}
