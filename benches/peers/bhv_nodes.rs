//! The nodes that a user of `bhv` has to write.
//!
//! The crate has no reactive selector, timer or service, and the `reset` of its own `Seq` and `Sel` misses the running
//! child, so a branch cannot be aborted through them. These composites box their children as the crate's do, but keep
//! them in place rather than in a `Vec`. A node that finishes is ready to run again, so only an abort calls `reset`.

use crate::harness::{Contender, Game, each, each::Actor};
use bhv::{Bhv, Status};
use std::marker::PhantomData;

type Children<C, const N: usize> = [Box<dyn Bhv<Context = C>>; N];

/// The contender for a tree that needs nothing from the world.
pub fn contender<G: Game, X: Default + 'static, B: Bhv<Context = Actor<G, X>> + 'static>(new: fn() -> B) -> Contender {
    each::peer::<G, X, B>("bhv", new, |root, actor, _| {
        root.update(actor);
    })
}

/// A sequence or a selector that resumes its running child.
pub struct InTurn<C, const SEQUENCE: bool, const N: usize>(pub Children<C, N>, pub u8);

impl<C, const SEQUENCE: bool, const N: usize> Bhv for InTurn<C, SEQUENCE, N> {
    type Context = C;

    fn update(&mut self, cx: &mut C) -> Status {
        let go_on = if SEQUENCE { Status::Success } else { Status::Failure };
        loop {
            let status = self.0[usize::from(self.1)].update(cx);
            if status == Status::Running {
                return status;
            }
            self.1 += 1;
            if status != go_on || usize::from(self.1) == N {
                self.1 = 0;
                return status;
            }
        }
    }

    fn reset(&mut self, status: Status) {
        self.0[usize::from(std::mem::take(&mut self.1))].reset(status);
    }
}

/// A selector that tries its children from the first on every tick, and aborts the one that was running.
pub struct Reactive<C, const N: usize>(pub Children<C, N>, pub Option<u16>);

impl<C, const N: usize> Bhv for Reactive<C, N> {
    type Context = C;

    fn update(&mut self, cx: &mut C) -> Status {
        for index in 0..N as u16 {
            let status = self.0[usize::from(index)].update(cx);
            if status != Status::Failure {
                if self.1 != Some(index) {
                    self.reset(Status::Failure);
                }
                self.1 = (status == Status::Running).then_some(index);
                return status;
            }
        }
        self.reset(Status::Failure);
        Status::Failure
    }

    fn reset(&mut self, status: Status) {
        if let Some(running) = self.1.take() {
            self.0[usize::from(running)].reset(status);
        }
    }
}

macro_rules! sequence {
    ($($child:expr),+ $(,)?) => {
        $crate::bhv_nodes::InTurn::<_, true, { [$(stringify!($child)),+].len() }>([$(Box::new($child)),+], 0)
    };
}

macro_rules! selector {
    ($($child:expr),+ $(,)?) => {
        $crate::bhv_nodes::InTurn::<_, false, { [$(stringify!($child)),+].len() }>([$(Box::new($child)),+], 0)
    };
}

macro_rules! reactive {
    ($($child:expr),+ $(,)?) => { $crate::bhv_nodes::Reactive([$(Box::new($child)),+], None) };
}

pub(crate) use {reactive, selector, sequence};

/// A leaf with a countdown, which is zero on entry.
struct Counted<C, F>(u8, F, PhantomData<C>);

impl<C, F: Fn(&mut u8, &mut C)> Bhv for Counted<C, F> {
    type Context = C;

    fn update(&mut self, cx: &mut C) -> Status {
        self.1(&mut self.0, cx);
        if self.0 == 0 { Status::Success } else { Status::Running }
    }

    fn reset(&mut self, _: Status) {
        self.0 = 0;
    }
}

/// Waits for a number of frames, read on entry.
pub fn wait_for<C>(frames: impl Fn(&C) -> u8) -> impl Bhv<Context = C> {
    Counted(0, move |left: &mut u8, cx: &mut C| *left = if *left == 0 { frames(cx) } else { *left - 1 }, PhantomData)
}

pub fn wait<C>(frames: u8) -> impl Bhv<Context = C> {
    wait_for(move |_| frames)
}

/// Calls `step` on each of a number of ticks, read on entry.
pub fn work<C>(ticks: impl Fn(&C) -> u8, step: impl Fn(&mut C)) -> impl Bhv<Context = C> {
    let tick = move |left: &mut u8, cx: &mut C| {
        *left = if *left == 0 { ticks(cx) } else { *left } - 1;
        step(cx);
    };
    Counted(0, tick, PhantomData)
}

/// A decorator with some state, which an abort puts back to its default.
struct Decorator<B, S, F>(B, S, F);

impl<B: Bhv, S: Default, F: FnMut(&mut B, &mut S, &mut B::Context) -> Status> Bhv for Decorator<B, S, F> {
    type Context = B::Context;

    fn update(&mut self, cx: &mut B::Context) -> Status {
        self.2(&mut self.0, &mut self.1, cx)
    }

    fn reset(&mut self, status: Status) {
        self.1 = S::default();
        self.0.reset(status);
    }
}

pub fn decorate<B: Bhv, S: Default>(
    child: B,
    update: impl FnMut(&mut B, &mut S, &mut B::Context) -> Status,
) -> impl Bhv<Context = B::Context> {
    Decorator(child, S::default(), update)
}

/// Starts its child again as soon as it finishes. Every round must take time.
pub fn forever<B: Bhv>(child: B) -> impl Bhv<Context = B::Context> {
    decorate(child, |child, (), cx| {
        while child.update(cx) != Status::Running {}
        Status::Running
    })
}

/// Runs a service on the first tick, and then once in `frames`.
pub fn every<B: Bhv>(frames: u8, service: impl Fn(&mut B::Context), child: B) -> impl Bhv<Context = B::Context> {
    decorate(child, move |child, left: &mut u8, cx| {
        if *left == 0 {
            *left = frames;
            service(cx);
        }
        *left -= 1;
        child.update(cx)
    })
}
