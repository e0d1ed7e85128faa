//! Nodes and conditions as a Rust programmer would first write them, and the user's own items of like names.

use super::{Add, DT, Memory, board};
use library::prelude::*;

tree! { struct Heal(bb: &mut Board<Memory>, by: u8) { bb.health += by } }

#[test]
fn one_node_in_braces() {
    tree! {
        struct Braced(bb: &mut Board<Memory>) {
            sequence {
                { Heal(bb, 1) }
                { #[when(bb.health == 1)] Add(&mut bb.health, 2) }
                { match bb.größe { 0 => { sequence { Heal(bb, 4), true } } _ => { idle } } }
                { match bb.seen.first() { Some(first) => *first > 0, None => true } }
                match bb.enemy {
                    None => { wait(1s) }
                    Some(_) => { until(bb.health == 0) }
                }
            }
        }
    }
    let (mut tree, mut bb) = (Braced::new(), board());
    assert_eq!((tree.tick(DT, &mut bb), bb.health), (Status::Running, 7));
    assert_eq!(tree.next_wake(), Some(Duration::from_secs(1)));
}

#[test]
fn a_chain_of_lets_is_watched_as_one_condition() {
    tree! {
        struct Chain(bb: &mut Board<Memory>, out: &mut u8) {
            selector {
                #[when(bb.health > 0 && let Some((x, _)) = bb.enemy && x > 1 && let y @ 1.. = bb.größe, abort = both)]
                sequence { *out = x + y, idle },
                sequence { *out = 0, idle },
            }
        }
    }
    let (mut tree, mut bb, mut out) = (Chain::new(), board(), 9);
    let steps = [(0, 2, 3, 0), (1, 2, 3, 5), (1, 1, 3, 0), (1, 4, 3, 7), (1, 4, 0, 0), (1, 4, 1, 5), (0, 4, 1, 0)];
    for (health, x, y, expected) in steps {
        bb.set(Memory::HEALTH, health);
        bb.set(Memory::ENEMY, Some((x, 0)));
        bb.set(Memory::GRÖSSE, y);
        tree.tick(DT, &mut bb, &mut out);
        assert_eq!((out, tree.next_wake()), (expected, None));
    }
}

#[test]
fn let_in_other_conditions() {
    tree! {
        struct Lets(bb: &mut Board<Memory>) {
            sequence {
                until(bb.health == 0 && let Some((x, _)) = bb.enemy && x > 1),
                #[repeat_while(let Some(_) = bb.enemy)]
                bb.enemy = None,
                #[on(let noise = bb.inbox)]
                #[when(if let Some((x, y)) = bb.enemy { x > y } else { true })]
                bb.health = noise,
            }
        }
    }
    let (mut tree, mut bb) = (Lets::new(), board());
    assert!(bb.get_mut(Memory::INBOX).push(4).is_ok());
    assert_eq!((tree.tick(DT, &mut bb), tree.next_wake()), (Status::Running, None));
    bb.set(Memory::ENEMY, Some((2, 0)));
    tree.tick(DT, &mut bb);
    assert_eq!((tree.tick(DT, &mut bb), bb.health), (Status::Success, 4));
}

#[test]
fn cfg_attr_and_rustfmt() {
    tree! {
        struct Configured(total: &mut u8) {
            #[cfg_attr(all(), invert, when(*total == 0))]
            #[cfg_attr(any(), absent)]
            #[rustfmt::skip]
            *total += 1
        }
    }
    assert_eq!(Configured::new().tick(DT, &mut 0), Status::Failure);
}

#[test]
fn items_and_variables_with_the_names_of_built_ins() {
    use Status::Success as Done;

    #[derive(Default)]
    struct Wait;

    #[task]
    impl Wait {
        fn tick(&mut self, total: &mut u8) {
            *total += 1;
        }
    }

    struct Check;

    impl Check {
        fn new(total: &mut u8) -> Result<(), Self> {
            *total = total.checked_add(1).ok_or(Self)?;
            Ok(())
        }
    }

    const STEP: fn(&mut u8) = |total| *total += 1;

    fn sequence(first: bool, second: bool) -> bool {
        first && second
    }

    fn wait(_: Duration) {}

    tree! {
        struct Own(total: &mut u8, idle: bool, idel: bool) {
            sequence {
                Wait(total),
                Check::new(total),
                { STEP(total) }
                sequence(idle, idel),
                { idle }
                idel,
                if idle { *total += 1; wait(1ms); },
                Done,
            }
        }
    }
    let mut total = 0;
    assert_eq!((Own::new().tick(DT, &mut total, true, true), total), (Status::Success, 4));
}

#[test]
fn tuple_structs_as_values_in_blocks() {
    struct View<'a>(&'a Board<Memory>);
    struct Pace(u8);

    tree! {
        struct Values(bb: &Board<Memory>, out: &mut u8) {
            {
                if bb.health > 0 { *out = 9; }
                let pace = if bb.health > 0 { Pace(1) } else { Pace(2) };
                let view = { View(bb) };
                *out += view.0.health + pace.0;
            }
        }
    }
    let mut out = 0;
    assert_eq!((Values::new().tick(DT, &board(), &mut out), out), (Status::Success, 2));
}

#[test]
fn a_leaf_can_give_a_type_of_the_users() {
    enum Aim {
        Hit,
        Miss,
    }
    use Aim::{Hit, Miss};

    impl library::IntoStatus for Aim {
        fn into_status(self) -> Status {
            matches!(self, Hit).into()
        }
    }

    tree! { struct Archer() { selector { Miss, sequence { Hit, Aim::Hit } } } }
    assert_eq!(Archer::new().tick(DT), Status::Success);
}
