//! Many agents that run one tree.

mod frame;
#[cfg(feature = "rayon")]
mod parallel;
mod prefetch;
mod schedule;
mod storage;

pub use storage::{Fixed, Heap, Storage};

use crate::clock::{Clock, Ticks};
use crate::exec::mask::{KEYS, Mask};
use crate::exec::params::{Params, with_args};
use crate::exec::writes::{catch_up, changes};
use crate::exec::{Root, Shape};
use crate::inspect::Silent;
use crate::state::Blank;
use crate::{ClockOf, Status, Tree};
use core::{fmt, mem};
use frame::{BLOCK, Block, Frame};
use schedule::Coarse;
use storage::Column;

/// About the size of one core's own cache.
const CACHE: usize = 1 << 20;

type TicksOf<T> = <ClockOf<T> as Clock>::Ticks;
type WatchedOf<T> = <<T as Tree>::Shape as Shape>::Watched;
type CursorsOf<T> = <<T as Tree>::Shape as Shape>::Cursors;

/// Agents that run the tree `T`, ticked together.
///
/// An agent is a tuple, `A`, that owns the first parameters of the tree's header. The rest are shared, and are lent to
/// [`tick`](Self::tick). A frame skips the agents that sleep without touching them, and ticks the others in groups
/// that are at the same leaf, so that the processor predicts their branches. It allocates nothing.
///
/// Each agent does exactly what it would do if ticked alone. Within a frame the order is deterministic, but it is not
/// the order of adding, and the agents that sleep come first: they see what the others wrote on the next frame.
///
/// ```
/// use bt_core::{FixedCrowd, prelude::*};
///
/// #[derive(Blackboard, Default)]
/// struct Town { alarm: bool }
///
/// tree! {
///     struct Villager(fled: &mut bool, town: &Board<Town>) {
///         sequence { until(town.alarm), *fled = true, idle }
///     }
/// }
///
/// // With the `alloc` feature, `Crowd::new()` has room for any number.
/// let (mut crowd, mut town) = (FixedCrowd::<_, _, 100>::fixed(), Board::new(Town::default()));
/// let smith = crowd.try_add(Villager::new(), (false,)).unwrap();
/// crowd.tick(Duration::from_millis(20), (&town,));
/// town.set(Town::ALARM, true);
/// crowd.tick(Duration::from_millis(20), (&town,));
/// assert_eq!(crowd.get(smith), Some(&(true,)));
/// ```
pub struct Crowd<T: Tree, A, S: Storage = Heap> {
    places: S::Column<Place<T, A>>,
    generations: S::Column<u32>,
    alarms: S::Column<u16>,
    groups: S::Column<u8>,
    watched: S::Column<WatchedOf<T>>,
    next: S::Column<u16>,
    /// How many places have ever been taken, and how many are now.
    used: usize,
    len: usize,
    /// The first of the list of vacant places.
    vacant: Option<u32>,
    now: TicksOf<T>,
    coarse: Coarse,
    cursors: CursorsOf<T>,
    /// All that any agent has ever watched.
    ever_watched: Mask,
    /// The next frame ticks every agent.
    everyone: bool,
    /// A frame is under way, or a task panicked in it.
    ticking: bool,
}

/// A [`Crowd`] with room for `N` agents, which needs no heap.
///
/// ```
/// use bt_core::{FixedCrowd, prelude::*};
///
/// tree! { struct Sheep(_name: char) { idle } }
///
/// let mut flock = FixedCrowd::<_, _, 1>::fixed();
/// assert!(flock.try_add(Sheep::new(), ('a',)).is_ok());
/// assert!(flock.try_add(Sheep::new(), ('b',)).is_err());
/// ```
pub type FixedCrowd<T, A, const N: usize> = Crowd<T, A, Fixed<N>>;

/// Names an agent of one [`Crowd`] for as long as it is there, and no other after it.
///
/// ```
/// use bt_core::{FixedCrowd, prelude::*};
///
/// tree! { struct Sheep(_name: char) { idle } }
///
/// let mut flock = FixedCrowd::<_, _, 1>::fixed();
/// let first = flock.try_add(Sheep::new(), ('a',)).unwrap();
/// flock.remove(first, ());
/// let second = flock.try_add(Sheep::new(), ('b',)).unwrap();
/// assert_eq!((flock.get(first), flock.get(second)), (None, Some(&('b',))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    index: u32,
    generation: u32,
}

/// An agent that did not fit in its [`FixedCrowd`].
///
/// ```
/// use bt_core::{FixedCrowd, prelude::*};
///
/// tree! { struct Guest(_name: char) { idle } }
///
/// let full = FixedCrowd::<_, _, 0>::fixed().try_add(Guest::new(), ('a',)).unwrap_err();
/// assert_eq!(full.params, ('a',));
/// ```
pub struct CrowdFull<T, A> {
    /// Its tree.
    pub tree: T,
    /// What it owns.
    pub params: A,
}

struct Agent<T: Tree, A> {
    /// How far its clock is ahead of the crowd's.
    lead: TicksOf<T>,
    tree: T,
    params: A,
    status: Status,
}

enum Place<T: Tree, A> {
    Taken(Agent<T, A>),
    /// With the next vacant place.
    Vacant(Option<u32>),
}

impl<T: Tree, A> Blank for Place<T, A> {
    const BLANK: Self = Self::Vacant(None);
}

with_args!(Stop<'a, T>(tree: &'a mut T) -> (), |args, _| {
    let _ = tree.engine_mut().stop(args, &mut Silent, false);
});
with_args!(Read<'a, T>(cursors: &'a mut CursorsOf<T>) -> Mask, |args, owned| {
    let shared = |board: usize| args.record(board).filter(|_| usize::from(T::INFO.boards[board].param) >= owned);
    let (changed, _) = changes::<Root<T::Shape, Silent>>(cursors, shared);
    catch_up(cursors, &args);
    changed
});

#[cfg(feature = "alloc")]
impl<T: Tree, A> Crowd<T, A> {
    /// An empty crowd on the heap.
    pub const fn new() -> Self {
        Self::empty()
    }

    /// Adds an agent. A tree that has not been ticked takes the crowd's clock, and any other keeps its own.
    ///
    /// # Panics
    ///
    /// If there are 2³² agents already.
    pub fn add(&mut self, tree: T, params: A) -> Handle {
        self.try_add(tree, params).expect("a crowd has fewer than 2³² agents")
    }
}

#[cfg(feature = "alloc")]
impl<T: Tree, A> Default for Crowd<T, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Tree, A, const N: usize> FixedCrowd<T, A, N> {
    /// An empty crowd with room for `N` agents.
    pub const fn fixed() -> Self {
        Self::empty()
    }
}

impl<T: Tree, A, S: Storage> Crowd<T, A, S> {
    const fn empty() -> Self {
        Self {
            places: Blank::BLANK,
            generations: Blank::BLANK,
            alarms: Blank::BLANK,
            groups: Blank::BLANK,
            watched: Blank::BLANK,
            next: Blank::BLANK,
            used: 0,
            len: 0,
            vacant: None,
            now: Ticks::ZERO,
            coarse: Coarse::NEW,
            cursors: Blank::BLANK,
            ever_watched: 0,
            everyone: false,
            ticking: false,
        }
    }

    /// Adds an agent. A tree that has not been ticked takes the crowd's clock, and any other keeps its own.
    ///
    /// # Errors
    ///
    /// Gives the agent back if there is no room.
    pub fn try_add(&mut self, mut tree: T, params: A) -> Result<Handle, CrowdFull<T, A>> {
        let Some(index) = self.vacant.or_else(|| self.grow()) else { return Err(CrowdFull { tree, params }) };
        tree.engine_mut().join(self.now());
        let lead = tree.now().ticks().minus(self.now);
        let agent = Place::Taken(Agent { tree, params, lead, status: Status::Running });
        if let Some(Place::Vacant(next)) = self.place(index).map(|place| mem::replace(place, agent)) {
            self.vacant = next;
        }
        self.len += 1;
        self.ring(index as usize);
        Ok(Handle { index, generation: self.generations.as_ref().get(index as usize).copied().unwrap_or(0) })
    }

    fn grow(&mut self) -> Option<u32> {
        let (index, len) = (self.used.try_into().ok()?, self.used + 1);
        let grown = self.places.grow(len)
            && self.generations.grow(len)
            && self.alarms.grow(len)
            && self.groups.grow(len)
            && self.watched.grow(len)
            && self.next.grow(len);
        self.used += usize::from(grown);
        grown.then_some(index)
    }

    /// Removes an agent, after stopping its tree as `stop_now` does. `shared` is as for [`tick`](Self::tick).
    pub fn remove<P>(&mut self, handle: Handle, mut shared: P) -> Option<(T, A)>
    where
        for<'a> (&'a mut A, &'a mut P): Params<T>,
    {
        let Agent { tree, params, .. } = self.agent_mut(handle)?;
        (params, &mut shared).with(Stop(tree));
        let vacant = Place::Vacant(self.vacant.replace(handle.index));
        let place = mem::replace(self.place(handle.index)?, vacant);
        *self.generations.as_mut().get_mut(handle.index as usize)? = handle.generation.wrapping_add(1);
        self.len -= 1;
        if let Place::Taken(Agent { tree, params, .. }) = place { Some((tree, params)) } else { None }
    }

    /// Advances the clock by `dt`, and ticks each agent that has something to do.
    ///
    /// `shared` is a tuple of the header's remaining parameters: `(&mut squad, &level)`, `(&level,)` or `()`.
    pub fn tick<P>(&mut self, dt: ClockOf<T>, mut shared: P)
    where
        for<'a> (&'a mut A, &'a mut P): Params<T>,
    {
        let frame = self.begin(dt, &mut shared);
        let (all, mut watched) = (self.everyone(), 0);
        let columns = all.places.chunks_mut(BLOCK).zip(all.alarms.chunks_mut(BLOCK)).zip(all.groups.chunks_mut(BLOCK));
        for (((places, alarms), groups), (masks, next)) in
            columns.zip(all.watched.chunks_mut(BLOCK).zip(all.next.chunks_mut(BLOCK)))
        {
            watched |= Block { places, alarms, groups, watched: masks, next }.tick(&frame, &mut shared);
        }
        self.end(watched);
    }

    /// Reads the shared boards, and advances the clock.
    fn begin<P>(&mut self, dt: ClockOf<T>, shared: &mut P) -> Frame<T>
    where
        for<'a> (&'a mut A, &'a mut P): Params<T>,
    {
        let (before, dt, cursors) = (self.now, dt.ticks(), crate::exec::Cursors::duplicate(&self.cursors));
        let anyone = self.places.as_mut().iter_mut().take(self.used).find_map(|place| place.agent_mut());
        let changed = anyone.map_or(0, |agent| (&mut agent.params, shared).with(Read::<T>(&mut self.cursors)));
        let interrupted = mem::replace(&mut self.ticking, true);
        self.ever_watched |= if interrupted { KEYS } else { 0 };
        let everyone = mem::take(&mut self.everyone) | self.coarse.fit(dt) | interrupted;
        self.now = before.plus(dt);
        Frame {
            before,
            dt,
            coarse: self.coarse,
            everyone,
            interrupted,
            large: self.used * size_of::<Place<T, A>>() > CACHE,
            changed: changed & self.ever_watched & KEYS,
            cursors,
        }
    }

    fn end(&mut self, watched: Mask) {
        self.ever_watched |= watched;
        self.ticking = false;
    }

    fn everyone(&mut self) -> Block<'_, T, A> {
        Block {
            places: self.places.as_mut().get_mut(..self.used).unwrap_or(&mut []),
            alarms: self.alarms.as_mut(),
            groups: self.groups.as_mut(),
            watched: self.watched.as_mut(),
            next: self.next.as_mut().get_mut(..self.used).unwrap_or(&mut []),
        }
    }

    /// Makes the next frame tick this agent.
    fn ring(&mut self, index: usize) {
        if let Some(alarm) = self.alarms.as_mut().get_mut(index) {
            *alarm = self.coarse.time(self.now);
        }
    }

    fn agent(&self, handle: Handle) -> Option<&Agent<T, A>> {
        let current = *self.generations.as_ref().get(handle.index as usize)? == handle.generation;
        self.places.as_ref().get(handle.index as usize)?.agent().filter(|_| current)
    }

    fn agent_mut(&mut self, handle: Handle) -> Option<&mut Agent<T, A>> {
        self.agent(handle)?;
        self.ring(handle.index as usize);
        self.place(handle.index)?.agent_mut()
    }

    fn place(&mut self, index: u32) -> Option<&mut Place<T, A>> {
        self.places.as_mut().get_mut(index as usize)
    }

    /// What an agent owns.
    pub fn get(&self, handle: Handle) -> Option<&A> {
        Some(&self.agent(handle)?.params)
    }

    /// What an agent owns, for writing. The next frame looks at its boards.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut A> {
        Some(&mut self.agent_mut(handle)?.params)
    }

    /// An agent's tree. While it sleeps, its clock is not advanced.
    pub fn tree(&self, handle: Handle) -> Option<&T> {
        Some(&self.agent(handle)?.tree)
    }

    /// What an agent's last tick gave.
    pub fn status(&self, handle: Handle) -> Option<Status> {
        Some(self.agent(handle)?.status)
    }

    /// Every agent.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &A)> {
        let places = self.places.as_ref().iter().zip(self.generations.as_ref()).zip(0..);
        places.filter_map(|((place, &generation), index)| Some((Handle { index, generation }, &place.agent()?.params)))
    }

    /// Every agent, for writing. The next frame looks at all their boards, and so touches the sleepers too.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle, &mut A)> {
        self.everyone = true;
        let places = self.places.as_mut().iter_mut().zip(self.generations.as_ref()).zip(0..);
        places.filter_map(|((place, &generation), index)| {
            Some((Handle { index, generation }, &mut place.agent_mut()?.params))
        })
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Are there none?
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The crowd's clock: the sum of its `dt`s.
    pub fn now(&self) -> ClockOf<T> {
        Clock::from_ticks(self.now)
    }
}

impl<T: Tree, A> Place<T, A> {
    fn agent(&self) -> Option<&Agent<T, A>> {
        if let Self::Taken(agent) = self { Some(agent) } else { None }
    }

    fn agent_mut(&mut self) -> Option<&mut Agent<T, A>> {
        if let Self::Taken(agent) = self { Some(agent) } else { None }
    }
}

impl<T: Tree, A, S: Storage> fmt::Debug for Crowd<T, A, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("tree", &T::INFO.name).field("len", &self.len).field("now", &self.now()).finish()
    }
}

impl<T, A> fmt::Debug for CrowdFull<T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CrowdFull { .. }")
    }
}

impl<T, A> fmt::Display for CrowdFull<T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the crowd is full")
    }
}

impl<T, A> core::error::Error for CrowdFull<T, A> {}
