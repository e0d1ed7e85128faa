//! What the macros' output names. None of it is for users.

pub use crate::blackboard::probe::{Ancestor, HasKey, Is, Otherwise};
pub use crate::blackboard::record::{Cursor, Record};
pub use crate::blackboard::view::{Fits, Lends, LendsMut, View, View as ViewForReading, ViewMut, Whole};
pub use crate::check::*;
pub use crate::clock::Stamp;
pub use crate::composite::choose::{Chooser, Choosing, Custom, Either};
pub use crate::composite::order::{Order, Random, Shuffle, Utility};
pub use crate::composite::parallel::{Both, First, Once, Parallel, Split, Strand, Tally};
pub use crate::composite::{frame::Frame, matching::Match, selector::Else, sequence::Then, simple_parallel::Escorted};
pub use crate::decorator::bind::{Bind, Local, Unseen};
pub use crate::decorator::control::{Checks, Controlling, Controls, reach_of};
pub use crate::decorator::cooldown::{Cooling, KeyTimer, OwnTimer, Ready};
pub use crate::decorator::guard::{Guard, OnValue, When};
pub use crate::decorator::repeat::{Always, Laps, Loop};
pub use crate::decorator::service::{Function, Serve, Typed};
pub use crate::decorator::simple::{Chance, Keep, Rewrite};
pub use crate::decorator::{Decorated, time_limit::Limit, time_limit::TimeLimit};
pub use crate::exec::params::{ByMut, ByRef, ByValue};
pub use crate::exec::value::{Lasts, deviate, discard, duration};
pub use crate::exec::{
    Boards, Body, Build, CompositeKind, Ctx, DecoratorKind, Eval, Joint, JointFor, Jump, Kind, Lend, Lent, Op, Pack,
    Scope, ServiceKind, Shape, mask::mask_bytes, units,
};
pub use crate::hooks::{Callee, Composite, Decorator, Hooks, Service, Task};
pub use crate::inspect::table::{Length, Lists, Table, Tabled};
pub use crate::inspect::{
    AbortMode, BoardInfo, BoardParam, KeyInfo, NodeKind, ParamInfo, ParamKind, Reach, Tracer, TreeInfo, Use,
};
pub use crate::leaf::{act::Act, until::Never, until::Until, wait::Wait};
pub use crate::state::*;
pub use crate::{
    Blackboard, Board, Clock, Cx, Extends, Field, Inbox, IntoStatus, Next, Outcome, Progress, Rng, Status, Tick, Timer,
    Tree, Turn,
};
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f32, u8, u16, u32, u64, usize};
pub use core::{clone::Clone, default::Default, fmt::Debug, marker::PhantomData, task::Poll, time::Duration};
#[cfg(feature = "serde")]
pub use serde::{Deserialize, Serialize};

/// `T`, for a type alias that must use `Unused`.
pub type Using<T, Unused> = <(PhantomData<T>, PhantomData<Unused>) as Picks>::First;

pub trait Picks {
    type First;
}

impl<T, Unused> Picks for (PhantomData<T>, PhantomData<Unused>) {
    type First = T;
}

/// Whether the tree `T` hands a whole `Board` to user code.
pub type WholeOf<T> = <<T as Tree>::Shape as Shape>::Whole;

/// The ticks that the clock `K` counts in.
pub type Ticks<K> = <K as Clock>::Ticks;

#[inline(always)]
pub fn cx<K: Clock>(dt: K::Ticks, now: K::Ticks, rng: &mut Rng) -> Cx<'_, K> {
    Cx { dt: K::from_ticks(dt), now: K::from_ticks(now), rng }
}

/// The record of a board that `is_due` is given.
#[inline(always)]
pub fn record<T: Blackboard>(board: &Board<T>) -> &Record {
    crate::blackboard::record::Log::erase(&board.record)
}
