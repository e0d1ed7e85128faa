//! Nodes with several children.
//!
//! `tree!` groups a composite's children into a balanced tree of pairs. A pair compares the lane's place with the start
//! of its right half, so finding the active child takes a few branches on one number, and moving on is a fall-through.

pub(crate) mod choose;
pub(crate) mod frame;
pub(crate) mod matching;
pub(crate) mod order;
pub(crate) mod parallel;
pub(crate) mod selector;
pub(crate) mod sequence;
pub(crate) mod simple_parallel;

/// The items of `Plan` that every pair has.
macro_rules! pair_plan {
    () => {
        const START: crate::state::Pos = L::START;
        const COUNT: usize = L::COUNT + R::COUNT;
        const RESUMES: bool = L::RESUMES || R::RESUMES;

        fn active<X: Site>(lane: &LaneOf<T>, data: &D, visit: &mut impl FnMut(crate::inspect::NodeRef)) {
            if lane.at() < R::START { L::active::<X>(lane, data, visit) } else { R::active::<X>(lane, data, visit) }
        }
    };
}

/// The items of `Node` that every pair has.
macro_rules! pair_node {
    () => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn abort<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
            if lane.at() < R::START { L::abort(lane, data, env) } else { R::abort(lane, data, env) }
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn resume<X: Site>(lane: &mut LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
            if const { !L::RESUMES } {
                R::resume(lane, data, env)
            } else if const { !R::RESUMES } || lane.at() < R::START {
                L::resume(lane, data, env)
            } else {
                R::resume(lane, data, env)
            }
        }
    };
}

/// `Node::reacts` for a pair that, unlike a selector's, watches nothing itself.
macro_rules! pair_reacts {
    () => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn reacts<X: Site>(lane: &LaneOf<C::Tree>, data: &mut D, env: &mut Env<'_, X, C>) -> bool {
            if lane.at() < R::START { reacts!(L, lane, data, env) } else { reacts!(R, lane, data, env) }
        }
    };
}

use {pair_node, pair_plan, pair_reacts};
