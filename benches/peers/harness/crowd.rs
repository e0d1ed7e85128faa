//! Contenders that keep their agents in a [`Crowd`].

use super::each::{Recorded, agents};
use super::{Contender, Game, Population, Touches, sum_counters};
use bt_core::{Crowd, Handle, prelude::*};

type Agents<G, T> = Crowd<T, (Board<<G as Game>::Memory>, <G as Game>::Body)>;

struct Together<G: Game, T: Tree, F> {
    crowd: Agents<G, T>,
    /// Empty unless the game touches its agents.
    handles: Vec<Handle>,
    world: G::World,
    touches: Touches,
    tick: F,
}

impl<G: Game, T: Tree, F: Fn(&mut Agents<G, T>, Duration, &G::World)> Population for Together<G, T, F> {
    #[inline]
    fn frame(&mut self, dt: Duration) {
        G::advance(&mut self.world);
        self.touches.frame::<G>(self.handles.len(), |index| {
            let (bb, body) = self.crowd.get_mut(self.handles[index]).expect("no agent is removed");
            G::touch_board(bb, body);
        });
        if G::STIRS {
            self.crowd.iter_mut().for_each(|(_, (bb, body))| G::stir_board(bb, body));
        }
        (self.tick)(&mut self.crowd, dt, &self.world);
    }

    fn touch_all(&mut self) {
        self.crowd.iter_mut().for_each(|(_, (bb, body))| G::touch_board(bb, body));
    }

    fn counters(&self) -> Vec<u64> {
        sum_counters::<G>(self.crowd.iter().map(|(_, (_, body))| body))
    }
}

/// A crowd that is ticked by `tick`, and whose agents get their head start from `tick_one`.
pub fn contender<G: Game, T: Tree + 'static>(
    name: &'static str,
    new: fn() -> T,
    tick_one: impl Fn(&mut T, Duration, &mut Recorded<G>, &G::World) + Copy + 'static,
    tick: impl Fn(&mut Agents<G, T>, Duration, &G::World) + Copy + 'static,
) -> Contender {
    let spawn = move |count| -> Box<dyn Population> {
        let (mut crowd, mut handles) = (Crowd::new(), Vec::new());
        for (tree, Recorded { bb, body }) in agents(count, new, tick_one) {
            let handle = crowd.add(tree, (bb, body));
            handles.extend(G::TOUCH_EVERY.map(|_| handle));
        }
        Box::new(Together::<G, T, _> { crowd, handles, world: G::World::default(), touches: Touches::new(), tick })
    };
    Contender { name, spawn: Box::new(spawn) }
}
