//! Reads a log, and objects to any broken promise.

use crate::actors::Entry;
use bt_core::Status;
use bt_core::inspect::{AbortMode, NodeRef};

/// Whether a guard that aborts itself is known to be false, going by its source text.
fn has_fallen(guard: NodeRef, flags: [bool; 4]) -> bool {
    let (info, names) = (guard.info(), ["bb.a", "bb.b", "bb.c", "w.flags[3]"]);
    let tests = |text: String| info.label == format!("when({text})") || info.label == format!("decorator(Is({text}))");
    !matches!(info.abort, AbortMode::None | AbortMode::LowerPriority)
        && names.iter().zip(flags).any(|(name, flag)| tests(format!("{}{name}", if flag { "!" } else { "" })))
}

/// The entries that lead up to this one, a line each.
pub fn up_to(at: usize, log: &[Entry]) -> String {
    log.iter().take(at + 1).skip(at.saturating_sub(25)).map(|entry| format!("{entry:?}")).collect::<Vec<_>>().join("\n")
}

/// Nodes that were entered and not yet left.
#[derive(Default)]
struct Open(Vec<NodeRef>);

impl Open {
    fn enter(&mut self, node: NodeRef) -> Result<(), &'static str> {
        ensure(!self.0.contains(&node), "it was entered twice")?;
        self.0.push(node);
        Ok(())
    }

    fn leave(&mut self, node: NodeRef) -> Result<(), &'static str> {
        self.0.remove(self.0.iter().position(|open| *open == node).ok_or("it was left without being active")?);
        ensure(!self.0.iter().flat_map(|open| open.ancestors()).any(|it| it == node), "a descendant is active")
    }
}

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[derive(Default)]
pub struct Witness {
    seed: u64,
    /// By the tracer's account.
    traced: Open,
    /// By the hooks' account.
    hooked: Open,
}

impl Witness {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn check(mut self, log: &[Entry]) {
        for (at, entry) in log.iter().enumerate() {
            if let Err(fault) = self.read(entry) {
                panic!("seed {}: {fault}, at the end of\n{}", self.seed, up_to(at, log));
            }
        }
    }

    fn read(&mut self, entry: &Entry) -> Result<(), &'static str> {
        match *entry {
            Entry::Enter(node) => {
                let parent = node.parent();
                ensure(parent.is_none_or(|parent| self.traced.0.contains(&parent)), "its parent is not active")?;
                self.traced.enter(node)
            }
            Entry::Exit(node, _) => {
                ensure(!self.hooked.0.contains(&node), "its last hook was not called")?;
                self.traced.leave(node)
            }
            Entry::Opened(node) => self.hooked.enter(node),
            Entry::Closed(node) => self.hooked.leave(node),
            Entry::Ran(node, flags) => {
                ensure(self.traced.0.contains(&node), "it ran without being active")?;
                ensure(!node.ancestors().any(|guard| has_fallen(guard, flags)), "it ran under a false guard")
            }
            Entry::Stopped => {
                self.traced.0.clear();
                ensure(self.hooked.0.is_empty(), "a stop left a node active")
            }
            Entry::Frame(status, ref active) => {
                self.traced.0.sort_by_key(|node| node.priority());
                ensure(self.traced.0 == *active, "other nodes are active than were entered")?;
                ensure(active.is_empty() != (status == Status::Running), "the result disagrees with what is active")
            }
        }
    }
}

#[test]
fn the_witness_objects_to_a_task_under_a_false_guard() {
    let mut log = crate::play::play::<crate::trees::Observers>(0, crate::play::Pace::Plain);
    for entry in &mut log {
        if let Entry::Ran(_, flags) = entry {
            *flags = flags.map(|flag| !flag);
        }
    }
    let mut witness = Witness::default();
    assert_eq!(log.iter().try_for_each(|entry| witness.read(entry)), Err("it ran under a false guard"));
}
