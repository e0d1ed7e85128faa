//! The data that every case works on, and the smallest leaves and hooks that cannot be optimised away.

use bt_core::prelude::*;

#[derive(Blackboard, Default)]
pub struct Memory {
    /// Always true.
    pub yes: bool,
    /// Always `Some`.
    pub goal: Option<u8>,
    pub flag: bool,
    pub count: u32,
    pub inbox: Inbox<u8, 4>,
    pub reply: Reply<u8>,
    pub timer: Timer,
}

#[derive(Blackboard, Default)]
pub struct Squad {
    /// Always true.
    pub yes: bool,
    pub flag: bool,
}

pub struct Job {
    /// Counts the calls of leaves and hooks.
    pub work: u32,
    /// Always true, but only at run time.
    pub yes: bool,
}

pub struct Fixture {
    pub dt: Duration,
    pub bb: Board<Memory>,
    pub squad: Board<Squad>,
    pub job: Job,
}

impl Fixture {
    pub fn new() -> Self {
        Self {
            dt: Duration::from_millis(20),
            bb: Board::new(Memory { yes: true, goal: Some(1), ..Memory::default() }),
            squad: Board::new(Squad { yes: true, flag: false }),
            job: Job { work: 0, yes: true },
        }
    }
}

pub fn pass(job: &mut Job) -> bool {
    job.work += 1;
    job.yes
}

pub fn fail(job: &mut Job) -> bool {
    !pass(job)
}

pub fn run(job: &mut Job) -> Status {
    if pass(job) { Status::Running } else { Status::Failure }
}

pub fn note(job: &mut Job) {
    job.work += 1;
}

/// A task with state and every hook. It succeeds at once, or runs until it is aborted.
pub struct Hooked(bool);

#[task]
impl Hooked {
    pub fn new(runs: bool) -> Self {
        Self(runs)
    }

    pub fn start(&mut self, job: &mut Job) {
        note(job);
    }

    pub fn tick(&mut self, job: &mut Job) -> Status {
        if pass(job) == self.0 { Status::Running } else { Status::Success }
    }

    pub fn abort(&mut self, job: &mut Job) {
        note(job);
    }
}

/// A service whose hooks only count.
#[derive(Default)]
pub struct Counting;

#[service]
impl Counting {
    pub fn enter(&mut self, job: &mut Job) {
        note(job);
    }

    pub fn exit(&mut self, job: &mut Job) {
        note(job);
    }
}

/// A decorator whose hook only counts.
#[derive(Default)]
pub struct Around;

#[decorator]
impl Around {
    pub fn tick(&mut self, job: &mut Job) {
        note(job);
    }
}

/// A user's own sequence.
#[derive(Default)]
pub struct InOrder;

#[composite]
impl InOrder {
    pub fn next(&mut self, turn: Turn) -> Next {
        match turn.last {
            None => Next::Child(0),
            Some((child, true)) if child + 1 < turn.children => Next::Child(child + 1),
            Some((_, succeeded)) => succeeded.into(),
        }
    }
}

/// Sleeps until its key is written.
#[derive(Default)]
pub struct Dozes;

#[task]
impl Dozes {
    pub fn tick(&mut self, flag: bool) -> Progress {
        if flag { Progress::Success } else { Progress::Sleep }
    }
}
