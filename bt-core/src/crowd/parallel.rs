//! A crowd's frame on several cores.

use super::frame::{BLOCK, Block, Frame};
use super::{Crowd, Storage};
use crate::exec::params::Params;
use crate::{ClockOf, Tree};
use rayon::prelude::*;

impl<T: Tree + Send, A: Send, S: Storage> Crowd<T, A, S> {
    /// As [`tick`](Self::tick), on rayon's threads. What is shared can only be read, so the results are the same.
    ///
    /// ```
    /// use bt_core::{Crowd, prelude::*};
    ///
    /// tree! { struct Grow(height: &mut u32, rain: u32) { *height += rain } }
    ///
    /// let mut forest = Crowd::new();
    /// for _ in 0..5_000 {
    ///     forest.add(Grow::new(), (0,));
    /// }
    /// forest.par_tick(Duration::from_secs(1), (2,));
    /// assert!(forest.iter().all(|(_, &(height,))| height == 2));
    /// ```
    pub fn par_tick<P: Copy + Sync>(&mut self, dt: ClockOf<T>, mut shared: P)
    where
        for<'a> (&'a mut A, &'a mut P): Params<T>,
    {
        let frame: Frame<T> = self.begin(dt, &mut shared);
        let all = self.everyone();
        let columns = (
            all.places.par_chunks_mut(BLOCK),
            all.alarms.par_chunks_mut(BLOCK),
            all.groups.par_chunks_mut(BLOCK),
            all.watched.par_chunks_mut(BLOCK),
            all.next.par_chunks_mut(BLOCK),
        );
        let blocks = columns.into_par_iter().map(|(places, alarms, groups, watched, next)| {
            Block { places, alarms, groups, watched, next }.tick(&frame, &mut { shared })
        });
        let watched = blocks.reduce(|| 0, |one, other| one | other);
        self.end(watched);
    }
}
