//! The board, the log, and hooks that act at random.

use bt_core::Rng;
use bt_core::inspect::{Event, NodeRef};
use bt_core::prelude::*;
use std::cell::RefCell;

#[derive(Blackboard, Default)]
pub struct Keys {
    pub a: bool,
    pub b: bool,
    pub c: bool,
    pub n: u8,
    pub pick: Option<u8>,
    pub inbox: Inbox<u8, 2>,
    pub timer: Timer,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Enter(NodeRef),
    Exit(NodeRef, Outcome),
    /// A node's first hook was called.
    Opened(NodeRef),
    /// Its last hook was.
    Closed(NodeRef),
    /// A task or service did something, while the flags `a`, `b`, `c` and the world's had these values.
    Ran(NodeRef, [bool; 4]),
    /// A stop has ended.
    Stopped,
    /// A frame has ended, with these nodes active.
    Frame(Status, Vec<NodeRef>),
}

/// What the tracer and the hooks both write to.
#[derive(Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// The node that was entered last, or whose service is about to run.
    current: Option<NodeRef>,
    /// How many more entries this tick may make.
    pub allowance: u32,
}

impl Journal {
    fn push(&mut self, entry: Entry) {
        self.allowance = self.allowance.checked_sub(1).expect("every tick ends");
        self.entries.push(entry);
    }

    pub fn trace(&mut self, event: Event) {
        match event {
            Event::Enter(node) => {
                self.current = Some(node);
                self.push(Entry::Enter(node));
            }
            Event::Service(node) => self.current = Some(node),
            Event::Exit(node, outcome) => self.push(Entry::Exit(node, outcome)),
            _ => {}
        }
    }
}

pub struct World<'j> {
    pub journal: &'j RefCell<Journal>,
    pub rng: Rng,
    /// Copies of `a`, `b` and `c`, which hooks can read without naming a key, and a flag that only polling sees.
    pub flags: [bool; 4],
    pub now: Duration,
    /// No task asks to sleep.
    pub restless: bool,
}

impl World<'_> {
    fn note(&self, entry: Entry) {
        self.journal.borrow_mut().push(entry);
    }

    fn current(&self) -> NodeRef {
        self.journal.borrow().current.unwrap()
    }

    fn open(&self) -> NodeRef {
        self.note(Entry::Opened(self.current()));
        self.current()
    }

    /// As an instant leaf or a service: gives a result at random.
    pub fn act(&mut self) -> bool {
        self.note(Entry::Ran(self.current(), self.flags));
        self.rng.below(3) > 0
    }

    /// The same, and gives a new value for the flag with this index.
    pub fn flip(&mut self, flag: usize) -> bool {
        self.flags[flag] = self.act();
        self.flags[flag]
    }

    fn progress(&mut self, node: NodeRef) -> Status {
        self.note(Entry::Ran(node, self.flags));
        [Status::Success, Status::Failure].get(self.rng.below(6) as usize).copied().unwrap_or(Status::Running)
    }
}

/// Declares a type that remembers which node it is, and logs its first and last hooks.
macro_rules! actor {
    ($(#[doc = $doc:literal])* $family:ident $name:ident($first:ident, $last:ident) $(: $state:ty)? { $($hooks:tt)* }) => {
        $(#[doc = $doc])*
        #[derive(Default)]
        pub struct $name(Option<NodeRef>, $($state)?);

        #[$family]
        impl $name {
            $($hooks)*

            fn $first(&mut self, w: &mut World<'_>) {
                self.0 = Some(w.open());
            }

            fn $last(&mut self, w: &mut World<'_>) {
                w.note(Entry::Closed(self.0.unwrap()));
            }
        }
    };
}

actor! {
    /// Runs for some ticks.
    task Busy(start, finish) {
        fn tick(&mut self, w: &mut World<'_>) -> Status {
            w.progress(self.0.unwrap())
        }
    }
}

actor! {
    /// The same, and writes the flag with this index as it goes.
    task Writer(start, finish) {
        fn tick(&mut self, w: &mut World<'_>, key: &mut bool, flag: usize) -> Status {
            let status = w.progress(self.0.unwrap());
            *key ^= w.rng.below(3) == 0;
            w.flags[flag] = *key;
            status
        }
    }
}

actor! {
    /// The same as `Busy`, and takes some ticks to abort.
    task Slow(start, finish) {
        fn tick(&mut self, w: &mut World<'_>) -> Status {
            w.progress(self.0.unwrap())
        }

        fn abort(&mut self, w: &mut World<'_>) -> Poll<()> {
            if w.flags[3] { Poll::Ready(()) } else { Poll::Pending }
        }
    }
}

actor! {
    /// Acts when its key takes another value or its alarm rings, and sleeps in between.
    task Sleeper(start, finish): Option<(u8, Duration)> {
        fn tick(&mut self, w: &mut World<'_>, key: u8) -> Progress {
            let alarm = match self.1 {
                Some((seen, alarm)) if seen == key && w.now < alarm => alarm,
                _ => match w.progress(self.0.unwrap()) {
                    Status::Running if w.rng.below(2) == 0 => Duration::MAX,
                    Status::Running => w.now + Duration::from_millis(25),
                    result => return result.into(),
                },
            };
            self.1 = Some((key, alarm));
            match alarm {
                _ if w.restless => Progress::Running,
                Duration::MAX => Progress::Sleep,
                _ => Progress::SleepFor(alarm - w.now),
            }
        }
    }
}

actor! {
    service Watch(enter, exit) {
        fn tick(&mut self, w: &mut World<'_>) {
            w.act();
        }
    }
}

actor! {
    decorator Wrap(enter, exit) {}
}

actor! {
    /// Ends its node at random.
    decorator Whim(enter, exit) {
        fn tick(&mut self, w: &mut World<'_>) -> Status {
            w.progress(self.0.unwrap())
        }
    }
}

#[derive(Default)]
pub struct Is;

#[decorator]
impl Is {
    fn check(&self, flag: bool) -> bool {
        flag
    }
}

/// Picks children at random, and seldom stops.
#[derive(Default)]
pub struct Roam;

#[composite]
impl Roam {
    fn next(&mut self, turn: Turn, w: &mut World<'_>) -> Next {
        match w.rng.below(8) {
            result @ 0..2 => (result == 0).into(),
            child => Next::Child(child as usize % turn.children),
        }
    }
}
