//! Records agents' recent history, and writes it as a page that steps through it. It needs the feature `record`.

mod boards;
mod history;
mod page;

pub use boards::AnyBoard;
pub use history::History;

use alloc::string::String;
use alloc::vec::Vec;

/// Keeps the latest steps of the agents that are ticked through it. A step is a tick in which something happened.
///
/// ```
/// use bt_core::{prelude::*, record::Recorder};
///
/// #[derive(Blackboard, Default)]
/// struct Memory { awake: bool }
///
/// tree! { struct Nap(bb: &mut Board<Memory>) { sequence { wait(1s), bb.awake = true } } }
///
/// let (mut nap, mut bb) = (Nap::new(), Board::new(Memory::default()));
/// let mut recorder = Recorder::new(1000);
/// for _ in 0..11 {
///     let history = recorder.agent("cat");
///     nap.tick_traced(history, Duration::from_millis(100), &mut bb);
///     history.end_tick(&nap, &[&bb]);
/// }
/// assert_eq!(recorder.agent("cat").len(), 2);
/// assert!(recorder.to_html().starts_with("<!doctype html>"));
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    steps: usize,
    agents: Vec<(String, History)>,
}

impl Recorder {
    /// A recorder that keeps at most this many steps for each agent, and at least one.
    pub const fn new(steps: usize) -> Self {
        Self { steps, agents: Vec::new() }
    }

    /// The history of the agent with this name, which starts empty.
    pub fn agent(&mut self, name: &str) -> &mut History {
        let index = self.agents.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.agents.push((name.into(), History::new(self.steps.max(1))));
            self.agents.len() - 1
        });
        &mut self.agents[index].1
    }

    /// Forgets an agent, and frees its history.
    pub fn remove(&mut self, name: &str) {
        self.agents.retain(|(known, _)| known != name);
    }

    /// One HTML page with all that is kept. It loads nothing from elsewhere.
    pub fn to_html(&self) -> String {
        page::html(&self.agents)
    }
}
