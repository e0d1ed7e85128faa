//! The node traits.

use super::mask::{Mask, Uses};
use super::{Context, Env, Shape, Site};
use crate::Outcome;
use crate::inspect::{NodeInfo, NodeRef};
use crate::state::{Flag, LaneOf, Pos};

/// What walking a node gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Success,
    Failure,
    /// A failure in which nothing ran, and which left the observers in reach with nothing to learn from a look.
    Refused,
    Running,
    /// A step is done, and the walk must start again from the root.
    Again,
}

impl Flow {
    #[inline(always)]
    pub(crate) fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }

    /// Whether it succeeded, if it has finished.
    #[inline(always)]
    pub(crate) fn result(self) -> Option<bool> {
        match self {
            Self::Success => Some(true),
            Self::Failure | Self::Refused => Some(false),
            Self::Running | Self::Again => None,
        }
    }
}

impl From<Outcome> for Flow {
    #[inline(always)]
    fn from(outcome: Outcome) -> Self {
        Self::of(matches!(outcome, Outcome::Succeeded))
    }
}

/// What a selector, or a guard, wants to know about an idle branch.
#[derive(Clone, Copy)]
pub struct Ask {
    /// Observers that read none of this are skipped.
    pub(crate) changed: Mask,
    /// A guard above may have just come to hold, so no observer is skipped.
    pub(crate) force: bool,
    /// Whether the branch could start.
    pub(crate) able: bool,
    /// Only the selector's children before this place count.
    pub(crate) before: Pos,
}

/// The answer to an [`Ask`].
#[derive(Clone, Copy)]
pub struct Look {
    /// The place of the first branch in which an observer has risen, or zero.
    pub(crate) risen: Pos,
    pub(crate) able: bool,
}

impl Look {
    pub(crate) const ABLE: Self = Self { risen: 0, able: true };
    pub(crate) const UNABLE: Self = Self { risen: 0, able: false };

    /// As the answer of the node at `start`, which is entered from its top.
    #[inline(always)]
    pub(crate) fn from(self, start: Pos) -> Self {
        Self { risen: if self.risen == 0 { 0 } else { start }, able: self.able }
    }
}

/// The first place of the node `id`. The places before the root's mean that a lane is not in any node.
pub(crate) const fn start(id: u16) -> Pos {
    3 * id + 2
}

pub(crate) const fn info<T: Shape>(id: u16) -> &'static NodeInfo {
    &T::INFO.nodes[id as usize]
}

/// The part of a node of the tree `T` that needs no parameters. `D` is the state in which it finds its own.
///
/// `plan_of!` and `Jump::settle` must name each constant that is made from the children's.
pub trait Plan<T: Shape, D> {
    /// The place at which it is entered.
    const START: Pos;
    /// What decides whether it could start.
    const READS: Uses = Uses::NONE;
    /// What can make an observer in it rise.
    const WATCH: Uses = Uses::NONE;
    /// Whether it has an observer that reaches outside it.
    const OBSERVES: bool = false;
    /// Whether a leaf in it can be busy, so that `resume` can lead into it.
    const RESUMES: bool = false;
    /// All that can be watched in it while it is active.
    const ACTIVE: Uses = Uses::NONE;
    /// How many of its parent's children it stands for. Children are grouped in pairs.
    const COUNT: usize = 1;

    /// The place of one of those children.
    #[inline(always)]
    fn start_of(_child: usize) -> Pos {
        Self::START
    }

    /// Which of those children this place is in.
    #[inline(always)]
    fn child_at(_at: Pos) -> usize {
        0
    }

    /// Makes the observers in reach take `able` for what they last saw.
    #[inline(always)]
    fn remember(_memory: &mut T::Memory, _able: bool) {}

    /// Visits the active nodes, in source order.
    fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(NodeRef));
}

/// A node's behaviour, in the context `C`.
pub trait Node<C: Context, D>: Plan<C::Tree, D> {
    /// Enters the node if the lane is at its start, and goes on until a step must be shown to an ancestor.
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow;

    /// Stops the node if it is active, innermost first. False while a task winds down.
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool;

    /// Checks the conditions on the active path that read `Run::changed`, and says whether a walk has anything to do
    /// about them. It spares a tree with polled conditions a walk on each tick. True is always a safe answer.
    #[inline(always)]
    fn reacts<X: Site>(_lane: &LaneOf<C::Tree>, _data: &mut D, _env: &mut Env<'_, X, C>) -> bool {
        true
    }

    /// Goes straight to the running leaf and ticks it, when nothing that the path watches has changed. True if that
    /// was all. Otherwise a walk follows, and the leaf hands over what it left in `Run::early`.
    #[inline(always)]
    fn resume<X: Site>(_lane: &mut LaneOf<C::Tree>, _data: &mut D, _env: &mut Env<'_, X, C>) -> bool {
        false
    }

    /// Looks at the node while it is idle.
    #[inline(always)]
    fn look<X: Site>(_env: &mut Env<'_, X, C>, _ask: Ask) -> Look {
        Look::ABLE
    }

    /// Binds anew the names of the guard or arm just above, whose pattern has matched again.
    #[inline(always)]
    fn rebind<X: Site>(_lane: &LaneOf<C::Tree>, _data: &mut D, _env: &mut Env<'_, X, C>) {}

    /// Would a restart lead straight back to an active `#[carry_on]`?
    #[inline(always)]
    fn reenters<X: Site>(_lane: &LaneOf<C::Tree>, _data: &mut D, _env: &mut Env<'_, X, C>) -> bool {
        false
    }
}

/// Looks at a node, unless the answer cannot have changed. As a function, it would count against rustc's limit on
/// recursive instantiation at every level of a tree.
macro_rules! look_at {
    ($node:ty, $env:expr, $ask:expr) => {{
        let ask: crate::exec::Ask = $ask;
        let stirred =
            <$node>::OBSERVES && (ask.force || ask.changed & const { <$node>::WATCH.at(X::LINK, false) } != 0);
        if stirred || ask.able { <$node>::look($env, ask) } else { crate::exec::Look::ABLE }
    }};
}

/// Asks an active node whether it reacts, unless it watches nothing that has changed.
macro_rules! reacts {
    ($node:ty, $lane:expr, $data:expr, $env:expr) => {
        $env.run.changed & const { <$node>::ACTIVE.at(X::LINK, false) } != 0 && <$node>::reacts($lane, $data, $env)
    };
}

/// The constants of `Plan` for a node that adds nothing to its one child's.
macro_rules! plan_of {
    ($child:ty) => {
        const READS: crate::exec::mask::Uses = <$child>::READS;
        const WATCH: crate::exec::mask::Uses = <$child>::WATCH;
        const OBSERVES: bool = <$child>::OBSERVES;
        const RESUMES: bool = <$child>::RESUMES;
        const ACTIVE: crate::exec::mask::Uses = <$child>::ACTIVE;
    };
}

pub(crate) use {look_at, plan_of, reacts};

/// Aborts `N` for the node that decided to. If a task winds down, notes `then` in the lane and gives false.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn stop<N: Node<C, D>, X: Site, C: Context, D>(
    lane: &mut LaneOf<C::Tree>,
    data: &mut D,
    env: &mut Env<'_, X, C>,
    then: Pos,
) -> bool {
    let stopped = N::abort(lane, data, env) || !<C::Tree as Shape>::Latent::ON;
    lane.leave_for(if stopped { 0 } else { then });
    if !stopped {
        env.run.walk_next_tick();
    }
    stopped
}
