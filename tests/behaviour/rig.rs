//! A board, some tasks that say what happens to them, and a way to run a tree over both.

use bt_core::Tick;
pub use bt_core::prelude::*;
use std::cell::Cell;

/// Declares a tree over a [`Memory`] and a [`Log`], and gives its [`Rig`].
macro_rules! rig {
    (|$bb:ident, $log:ident| $($root:tt)*) => {{
        tree! { struct Subject($bb: &mut Board<Memory>, $log: &mut Log) { $($root)* } }
        Rig::new(Subject::seeded)
    }};
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Noise(u8),
    Order(u8),
}

#[derive(Blackboard, Clone, Default)]
pub struct Memory {
    pub a: bool,
    pub b: bool,
    pub c: bool,
    /// Lets a [`Slow`] task stop.
    pub done: bool,
    pub n: u8,
    pub x: f32,
    pub target: Option<u8>,
    pub time: Duration,
    pub inbox: Inbox<Message, 2>,
    pub reply: Reply<bool>,
    pub timer: Timer,
}

#[derive(Default)]
pub struct Log {
    lines: Vec<String>,
    /// Context that a condition can poll.
    pub flag: bool,
    pub tickets: Vec<Ticket>,
}

impl Log {
    /// As a leaf, it succeeds at once.
    pub fn say(&mut self, line: impl ToString) {
        self.lines.push(line.to_string());
    }

    pub fn fail(&mut self, line: impl ToString) -> bool {
        self.say(line);
        false
    }

    /// What was said since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.lines).join(", ")
    }

    /// The same, and then the tree's result if it has one.
    pub fn after(&mut self, status: Status) -> String {
        if status != Status::Running {
            self.say(format!("{status:?}"));
        }
        self.take()
    }
}

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub struct Rig<T> {
    pub tree: T,
    pub bb: Board<Memory>,
    pub log: Log,
    make: fn(u64) -> T,
}

impl<T: for<'a> Tick<(&'a mut Board<Memory>, &'a mut Log)>> Rig<T> {
    pub fn new(make: fn(u64) -> T) -> Self {
        Self { tree: make(0), bb: Board::default(), log: Log::default(), make }
    }

    /// A new tree, on a copy of this board.
    pub fn seeded(&self, seed: u64) -> Self {
        Self { tree: (self.make)(seed), bb: self.bb.clone(), log: Log::default(), make: self.make }
    }

    pub fn set<V: PartialEq>(&mut self, key: bt_core::Field<Memory, V>, value: V) -> &mut Self {
        self.bb.set(key, value);
        self
    }

    pub fn send(&mut self, message: Message) -> &mut Self {
        self.bb.get_mut(Memory::INBOX).push(message).unwrap();
        self
    }

    /// The trace of a tick of this many milliseconds.
    pub fn tick(&mut self, millis: u64) -> String {
        self.tick_by(ms(millis))
    }

    pub fn tick_by(&mut self, dt: Duration) -> String {
        let status = self.tree.tick(dt, (&mut self.bb, &mut self.log));
        self.log.after(status)
    }

    pub fn tick_at(&mut self, millis: u64) -> String {
        let status = self.tree.tick_at(ms(millis), (&mut self.bb, &mut self.log));
        self.log.after(status)
    }

    /// The traces of several ticks.
    pub fn ticks<const N: usize>(&mut self, millis: [u64; N]) -> [String; N] {
        millis.map(|millis| self.tick(millis))
    }

    /// For how many of `seeds` seeds the first tick's trace is each of `traces`.
    pub fn tally<const N: usize>(&self, seeds: u64, traces: [&str; N]) -> [u64; N] {
        let seen: Vec<_> = (0..seeds).map(|seed| self.seeded(seed).tick(0)).collect();
        traces.map(|trace| seen.iter().filter(|seen| *seen == trace).count() as u64)
    }

    pub fn stop(&mut self) -> (Poll<()>, String) {
        (self.tree.stop((&mut self.bb, &mut self.log)), self.log.take())
    }

    pub fn stop_now(&mut self) -> String {
        self.tree.stop_now((&mut self.bb, &mut self.log));
        self.log.take()
    }

    pub fn reset(&mut self) -> String {
        self.tree.reset((&mut self.bb, &mut self.log));
        self.log.take()
    }
}

/// Asserts that each count is within a tenth of what is expected.
#[track_caller]
pub fn assert_near<const N: usize>(counts: [u64; N], expected: [u64; N]) {
    let near = counts.iter().zip(expected).all(|(count, expected)| count.abs_diff(expected) <= expected / 10);
    assert!(near, "{counts:?} is far from {expected:?}");
}

thread_local!(static LOOKS: Cell<u32> = const { Cell::new(0) });

/// Counts an evaluation of a condition.
pub fn counted<T>(value: T) -> T {
    LOOKS.set(LOOKS.get() + 1);
    value
}

/// How many were counted since the last call.
pub fn looks() -> u32 {
    LOOKS.take()
}

/// Runs, asleep, until it is aborted.
pub struct Hold(pub &'static str);

#[task]
impl Hold {
    fn start(&mut self, log: &mut Log) -> Status {
        log.say(format!("start {}", self.0));
        Status::Running
    }

    fn abort(&mut self, log: &mut Log) {
        log.say(format!("abort {}", self.0));
    }
}

/// Succeeds on its nth tick.
pub struct Work(pub &'static str, pub u32);

#[task]
impl Work {
    fn tick(&mut self, log: &mut Log) -> Status {
        log.say(format!("tick {}", self.0));
        self.1 -= 1;
        if self.1 == 0 { Status::Success } else { Status::Running }
    }

    fn abort(&mut self, log: &mut Log) {
        log.say(format!("abort {}", self.0));
    }
}

/// Runs until it is aborted, and then winds down until it is `done`.
pub struct Slow {
    name: &'static str,
    told: bool,
}

#[task]
impl Slow {
    pub fn new(name: &'static str) -> Self {
        Self { name, told: false }
    }

    fn tick(&mut self, log: &mut Log) -> Status {
        log.say(format!("tick {}", self.name));
        Status::Running
    }

    fn abort(&mut self, log: &mut Log, done: bool) -> Poll<()> {
        if !std::mem::replace(&mut self.told, true) {
            log.say(format!("abort {}", self.name));
        }
        if done { Poll::Ready(()) } else { Poll::Pending }
    }

    fn finish(&mut self, log: &mut Log) {
        log.say(format!("finish {}", self.name));
    }
}

/// Tells of its target on each tick, and when it is aborted.
#[derive(Default)]
pub struct Track;

#[task]
impl Track {
    fn tick(&mut self, target: u8, log: &mut Log) -> Status {
        log.say(format!("track {target}"));
        Status::Running
    }

    fn abort(&mut self, target: u8, log: &mut Log) {
        log.say(format!("lose {target}"));
    }
}

/// Hands out a ticket, and sleeps until it is answered.
#[derive(Default)]
pub struct Ask;

#[task]
impl Ask {
    fn start(&mut self, reply: &mut Reply<bool>, log: &mut Log) {
        log.tickets.push(reply.open());
    }

    fn tick(&mut self, reply: &mut Reply<bool>, log: &mut Log) -> Progress {
        log.say("check");
        reply.take().map_or(Progress::Sleep, |answer| Status::from(answer).into())
    }
}

/// A service that tells of its entry and exit.
pub struct Span(pub &'static str);

#[service]
impl Span {
    fn enter(&mut self, log: &mut Log) {
        log.say(format!("enter {}", self.0));
    }

    fn exit(&mut self, log: &mut Log) {
        log.say(format!("exit {}", self.0));
    }
}

/// A decorator that tells of its entry, and of how it was left.
pub struct Wrap(pub &'static str);

#[decorator]
impl Wrap {
    fn enter(&mut self, log: &mut Log) {
        log.say(format!("enter {}", self.0));
    }

    fn exit(&mut self, outcome: Outcome, log: &mut Log) {
        log.say(format!("exit {} {outcome:?}", self.0));
    }
}
