//! The node of a `RunSlot`: a task that is also told what a subtree would learn from its caller.
//!
//! A slot is out of its host's reach except while this node runs. So the host keeps a [`Journal`] of what it would have
//! done to a subtree's memory, and the slot's tree catches up when it next runs.

use super::leaf_plan;
use super::task::TaskCall;
use crate::RunSlot;
use crate::check::Fuel;
use crate::clock::Clock;
use crate::exec::mask::Mask;
use crate::exec::{CalledOf, Context, Env, Flow, Kind, Lend, Node, Op, Site, TaskKind, info, start};
use crate::hooks::{LatentTask, Task};
use crate::inspect::TreeInfo;
use crate::state::{Blank, LaneOf, Lasting, No, Path, Store, Yes};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// What has happened to a host's memory. All the journals of one host agree, so any of its leaves can run any slot.
#[derive(Clone, Copy, Debug)]
pub struct Journal {
    resets: u32,
    /// The time that had passed when the timers were last aged. It does not wrap when a 32-bit clock does.
    elapsed: u64,
    /// The clock's low bits then.
    aged_at: Option<u32>,
}

/// What a slot's tree has missed since it last ran.
#[derive(Clone, Copy, Default)]
pub struct Missed {
    pub(crate) reset: bool,
    /// How much time, to within a quarter of the clock's range.
    pub(crate) time: u64,
}

impl Journal {
    pub(crate) fn since(self, earlier: Self) -> Missed {
        Missed { reset: self.resets != earlier.resets, time: self.elapsed.saturating_sub(earlier.elapsed) }
    }
}

impl Blank for Journal {
    const BLANK: Self = Self { resets: 0, elapsed: 0, aged_at: None };
}

impl Lasting for Journal {
    #[inline]
    fn age(&mut self, before: u64, dt: u64) {
        let between = self.aged_at.map_or(0, |aged_at| (before as u32).wrapping_sub(aged_at));
        self.elapsed = self.elapsed.saturating_add(between.into()).saturating_add(dt);
        self.aged_at = Some(before.wrapping_add(dt) as u32);
    }

    #[inline]
    fn succeed(&mut self, old: &Self) {
        *self = Self { resets: old.resets.wrapping_add(1), ..*old };
    }
}

/// It stands for the state of a slot's tree, which is no part of a comparison of hosts.
impl PartialEq for Journal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Journal {}

impl Hash for Journal {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// What a host tells a slot before each hook.
#[derive(Clone, Copy, Debug)]
pub struct News {
    pub(crate) journal: Journal,
    /// Aborts are not waited for.
    pub(crate) impatient: bool,
}

impl Blank for News {
    const BLANK: Self = Self { journal: Journal::BLANK, impatient: false };
}

struct Tell(News);

impl<K> Op<RunSlot, K> for Tell {
    const NAMED: u32 = 1;
    type Out = ();

    #[inline(always)]
    fn task<A>(self, args: A) -> Option<()>
    where
        RunSlot: Task<A, K>,
    {
        RunSlot.hear_from_host(self.0, args);
        Some(())
    }
}

/// A latent task whose memory is a [`Journal`]. As a `TaskKind`, it is built and called like any other.
pub type HostKind = TaskKind<Journal, No>;

impl<T> Kind<T> for HostKind {
    const TREE: Option<&'static TreeInfo> = None;
    type Levels<F: Fuel> = ();
    type Latent = Yes;
    type Draws = No;
    type Whole = Yes;
    type Memory = Journal;
    type State<K: Clock> = <LatentTask as Kind<T>>::State<K>;
    type Node<const ID: u16, E, L, P> = Host<ID, E, L, P>;
}

/// Calls `RunSlot` with the arguments `E`. Its run state is at `L`, and its journal at `P`.
pub struct Host<const ID: u16, E, L, P>(PhantomData<(E, L, P)>);

type Inner<const ID: u16, E, L> = TaskCall<ID, RunSlot, E, L, Yes, No>;

leaf_plan!([E, L, P] Host<ID, E, L, P>, RESUMES: bool = true);

impl<const ID: u16, E, L, P> Host<ID, E, L, P> {
    /// The hook that follows records the write, if the slot is a key.
    #[inline(always)]
    fn tell<X: Site, C: Context>(env: &mut Env<'_, X, C>)
    where
        E: Lend<C, RunSlot>,
        P: Path<CalledOf<C::Tree>, Item = Journal>,
    {
        if let Some(&mut journal) = P::get(env.memory.split().1, const { info::<C::Tree>(ID).slot }) {
            let news = News { journal, impatient: env.run.impatient };
            E::lend(env.scope(), Tell(news));
        }
    }
}

impl<const ID: u16, E, L, P, C: Context, D> Node<C, D> for Host<ID, E, L, P>
where
    E: Lend<C, RunSlot>,
    P: Path<CalledOf<C::Tree>, Item = Journal>,
    Inner<ID, E, L>: Node<C, D>,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>, above: Mask) -> Flow {
        Self::tell(env);
        Inner::<ID, E, L>::walk(lane, data, env, above)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        if lane.at() > const { start(ID) } {
            Self::tell(env);
        }
        Inner::<ID, E, L>::abort(lane, data, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
        Self::tell(env);
        Inner::<ID, E, L>::resume(lane, data, env)
    }
}
