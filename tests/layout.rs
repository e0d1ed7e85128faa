//! Sizes and auto traits. Each is checked as this file is compiled.

use bt_core::prelude::*;
use static_assertions::{assert_impl_all, assert_not_impl_any, const_assert, const_assert_eq};
use std::{cell::Cell, fmt::Debug, hash::Hash, rc::Rc};

#[derive(Blackboard, Clone, Default)]
struct Memory {
    health: u8,
    ammo: u8,
    target: bool,
    last_seen: bool,
}

/// A task whose state is a `T`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Holding<T>(T);

#[task]
impl<T> Holding<T> {
    fn tick(&mut self) -> Status {
        Status::Running
    }
}

/// The shape and the state of the `guard` benchmark.
macro_rules! guard {
    ($name:ident, $clock:ident, $time:tt) => {
        tree! {
            #[clock($clock)]
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            struct $name(bb: &mut Board<Memory>) {
                #[service(bb.target = true, every = $time)]
                #[forever]
                selector {
                    #[when(bb.health < 20, abort = both)]
                    sequence { Holding::<u16>(), wait($time), bb.health = 100 },
                    #[when(bb.target, abort = both)]
                    selector {
                        #[when(bb.ammo == 0)]
                        sequence { wait($time), bb.ammo = 6 },
                        sequence { Holding::<u16>(), bb.ammo -= 1, wait($time) },
                    },
                    #[when(bb.last_seen, abort = both)]
                    sequence { Holding::<u16>(), wait($time), bb.last_seen = false },
                    sequence { Holding::<u16>(), wait($time) },
                }
            }
        }
    };
}

guard!(Guard, Duration, 1s);
guard!(IntegerGuard, u32, 1000);

const_assert!(size_of::<Guard>() <= 48);
const_assert!(size_of::<IntegerGuard>() <= 32);
const_assert!(size_of::<Board<Memory>>() - size_of::<Memory>() <= 12);

type Big = Holding<[u64; 32]>;
type Small = Holding<[u64; 8]>;

tree! { struct One() { selector { Big(), true } } }
tree! { struct Alternatives() { selector { Small(), Big(), Big(), sequence { Big(), Small(), wait(1s) } } } }
tree! { struct Lanes() { parallel { Big(), Big() } } }

// A selector's or a sequence's state is its largest child's, and only lanes add up.
const_assert_eq!(size_of::<Alternatives>(), size_of::<One>());
const_assert!(size_of::<One>() <= size_of::<Big>() + 32);
const_assert!(size_of::<Lanes>() >= 2 * size_of::<Big>());

tree! { struct Plain() { wait(1s) } }
tree! { struct Drawing() { wait(1s, deviation = 1s) } }

// Only a tree that draws holds a generator.
const_assert_eq!(size_of::<Drawing>(), size_of::<Plain>() + size_of::<bt_core::Rng>());

tree! { #[derive(Clone)] struct Lent(_shared: &Rc<Cell<u8>>) { idle } }
tree! { #[derive(Clone)] struct Local() { Holding::<Rc<u8>>() } }
tree! { struct Unshared() { Holding::<Cell<u8>>() } }
tree! { struct Unique() { Holding::<std::sync::Mutex<u8>>() } }

assert_impl_all!(Guard: Send, Sync, Clone, Debug, Default, Eq, Hash, Unpin);
assert_impl_all!(Board<Memory>: Send, Sync, Clone);
// It is the tasks' state that decides, and not the parameters.
assert_impl_all!(Lent: Send, Sync, Clone);
assert_impl_all!(Local: Clone);
assert_not_impl_any!(Local: Send, Sync);
assert_impl_all!(Unshared: Send);
assert_not_impl_any!(Unshared: Sync);
assert_not_impl_any!(Unique: Clone);
// Agents never act in lockstep by accident.
assert_not_impl_any!(Drawing: Default);

#[test]
fn a_tree_can_be_made_in_a_static() {
    static GUARD: Guard = Guard::new();
    static DRAWING: Drawing = Drawing::seeded(7);
    assert_eq!(GUARD.clone().tick(Duration::ZERO, &mut Board::<Memory>::default()), Status::Running);
    assert_eq!(DRAWING.now(), Duration::ZERO);
}
