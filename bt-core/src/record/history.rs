//! One agent's bounded history.

use super::boards::{AnyBoard, describe};
use crate::inspect::{Event, KeyName, NodeRef, Reason, Tracer, TreeInfo};
use crate::{Outcome, Tree};
use alloc::collections::VecDeque;
use alloc::{format, string::String, vec::Vec};

/// More events than any tick has. It bounds a history whose ticks are never ended.
const MAX_EVENTS: usize = 1 << 16;

/// One agent's latest steps. Give it to `tick_traced`, and then call [`end_tick`](Self::end_tick).
///
/// ```
/// use bt_core::{prelude::*, record::Recorder};
///
/// tree! { struct Blink() { #[forever] wait(1s) } }
///
/// let (mut blink, mut recorder) = (Blink::new(), Recorder::new(8));
/// let history = recorder.agent("lamp");
/// for _ in 0..100 {
///     blink.tick_traced(history, Duration::from_secs(1));
///     history.end_tick(&blink, &[]);
/// }
/// assert_eq!(history.len(), 8);
/// ```
#[derive(Clone, Debug)]
pub struct History {
    capacity: usize,
    pub(super) tree: Option<&'static TreeInfo>,
    pub(super) keys: Vec<Key>,
    pub(super) steps: VecDeque<Step>,
    pub(super) dropped: u64,
    pub(super) ticks: u64,
    /// The events of the tick under way.
    pending: Vec<Event>,
    /// The last abort that each node began, oldest first. Its exits may come in a later tick.
    aborts: Vec<(NodeRef, Reason)>,
    buffer: String,
}

#[derive(Clone, Debug)]
pub(super) struct Key {
    /// Its board's index, and its own there.
    place: (usize, usize),
    pub(super) name: KeyName,
    /// Its text before the oldest step that is kept.
    pub(super) first: Option<String>,
    last: Option<String>,
    /// Whether a change of the value may not show in the text.
    opaque: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) tick: u64,
    pub(super) time: String,
    pub(super) entries: Vec<Entry>,
    pub(super) changes: Vec<(usize, Option<String>)>,
    pub(super) active: Vec<NodeRef>,
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// An event of one node, with the abort that led to it. An abort's own event is kept only while no exit shows it.
    Node(Event, Option<(NodeRef, Reason)>),
    /// A write that changed a key.
    Wrote(Option<NodeRef>, usize),
}

impl Tracer for History {
    fn event(&mut self, event: Event) {
        if self.pending.len() < MAX_EVENTS {
            self.pending.push(event);
        }
    }
}

impl History {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            capacity,
            tree: None,
            keys: Vec::new(),
            steps: VecDeque::new(),
            dropped: 0,
            ticks: 0,
            pending: Vec::new(),
            aborts: Vec::new(),
            buffer: String::new(),
        }
    }

    /// How many steps it holds.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Does it hold no step?
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Notes where the tick left the tree, and what its boards hold. `boards` are in the order of the tree's header.
    ///
    /// If the tree or the boards are of other types than last time, the history starts again.
    pub fn end_tick<T: Tree>(&mut self, tree: &T, boards: &[&dyn AnyBoard]) {
        let mut active = Vec::new();
        tree.visit_active(|node| active.push(node));
        self.add_step(T::INFO, &tree.now(), active, boards);
    }

    fn add_step(
        &mut self,
        tree: &'static TreeInfo,
        now: &dyn core::fmt::Debug,
        active: Vec<NodeRef>,
        boards: &[&dyn AnyBoard],
    ) {
        let events = core::mem::take(&mut self.pending);
        let is_new = !self.tree.is_some_and(|known| known.is(tree))
            || !keys_of(tree, boards).eq(self.keys.iter().map(|key| (key.place, key.name)));
        if is_new {
            let keys =
                keys_of(tree, boards).map(|(place, name)| Key { place, name, first: None, last: None, opaque: true });
            *self = Self { tree: Some(tree), keys: keys.collect(), ..Self::new(self.capacity) };
        }
        self.ticks += 1;
        let mut changes = self.read(boards);
        if is_new {
            self.rebase(core::mem::take(&mut changes));
        }
        let mut entries = Vec::new();
        for event in events {
            self.add_entries(event, &mut changes, &mut entries);
        }
        entries.retain(|entry| match *entry {
            Entry::Node(Event::Abort { by, reason }, _) => {
                active.iter().any(|&node| node != by && covers(by, reason, node))
            }
            _ => true,
        });
        if entries.is_empty() && changes.is_empty() && self.steps.back().is_some_and(|last| last.active == active) {
            return;
        }
        if self.steps.len() == self.capacity {
            let oldest = self.steps.pop_front();
            self.rebase(oldest.map_or_else(Vec::new, |step| step.changes));
            self.dropped += 1;
        }
        self.steps.push_back(Step { tick: self.ticks, time: format!("{now:.3?}"), entries, changes, active });
    }

    /// The keys whose text has changed. All are read, since a polled key changes without a write.
    fn read(&mut self, boards: &[&dyn AnyBoard]) -> Vec<(usize, Option<String>)> {
        let mut changes = Vec::new();
        for (index, key) in self.keys.iter_mut().enumerate() {
            let Some(value) = boards.get(key.place.0).and_then(|board| board.value(key.place.1)) else { continue };
            key.opaque = !describe(value, &mut self.buffer);
            if key.last.as_ref() != Some(&self.buffer) {
                key.last = Some(self.buffer.clone());
                changes.push((index, key.last.clone()));
            }
        }
        changes
    }

    fn rebase(&mut self, changes: Vec<(usize, Option<String>)>) {
        for (key, text) in changes {
            self.keys[key].first = text;
        }
    }

    fn add_entries(&mut self, event: Event, changes: &mut Vec<(usize, Option<String>)>, entries: &mut Vec<Entry>) {
        match event {
            Event::Abort { by, reason } => {
                self.aborts.retain(|(earlier, _)| *earlier != by);
                self.aborts.push((by, reason));
                entries.push(Entry::Node(event, None));
            }
            Event::Exit(node, Outcome::Aborted) => {
                let cause = self.aborts.iter().rfind(|&&(by, reason)| covers(by, reason, node));
                entries.retain(|entry| !matches!(*entry, Entry::Node(Event::Abort { by, reason }, _) if cause == Some(&(by, reason))));
                entries.push(Entry::Node(event, cause.copied()));
            }
            Event::Write { by, keys } => {
                for place in keys.iter() {
                    let Some(index) = self.keys.iter().position(|key| key.place == place) else { continue };
                    let key = &self.keys[index];
                    if changes.iter().all(|(changed, _)| *changed != index) {
                        if !key.opaque {
                            continue;
                        }
                        changes.push((index, key.last.clone()));
                    }
                    entries.push(Entry::Wrote(by, index));
                }
            }
            _ => entries.push(Entry::Node(event, None)),
        }
    }
}

/// Could this abort have stopped `node`?
fn covers(by: NodeRef, reason: Reason, node: NodeRef) -> bool {
    let priority = node.priority();
    match reason {
        Reason::Rose => by.reach().any(|branch| branch.span().contains(&priority)),
        _ => by.span().contains(&priority),
    }
}

/// Each key of the boards, those that only an heir has included. A board that the tree lacks goes by its type's name.
fn keys_of(tree: &'static TreeInfo, boards: &[&dyn AnyBoard]) -> impl Iterator<Item = ((usize, usize), KeyName)> {
    boards.iter().enumerate().flat_map(move |(index, board)| {
        let info = board.info();
        let param = tree.boards.get(index).and_then(|board| tree.params.get(usize::from(board.param)));
        let param = param.map_or(info.name, |param| param.name);
        (0..info.len()).map(move |key| ((index, key), KeyName { param, field: info.key(key).map(|key| key.name) }))
    })
}
