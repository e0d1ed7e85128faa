//! Ordinary Rust inside `tree!`. Each crate that includes this names the library `library`.

mod hooks;
mod nodes;

use library::prelude::*;

const DT: Duration = Duration::ZERO;

#[derive(Blackboard, Default)]
struct Memory {
    health: u8,
    enemy: Option<(u8, u8)>,
    seen: Vec<u8>,
    inbox: Inbox<u8, 2>,
    ready: Timer,
    r#type: u8,
    größe: u8,
    #[cfg(any())]
    absent: Missing,
}

fn board() -> Board<Memory> {
    Board::new(Memory::default())
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Add;

#[task]
impl Add {
    fn tick(&mut self, total: &mut u8, by: u8) {
        *total += by;
    }
}

#[test]
fn comments_commas_and_cfg() {
    tree! {
        /// A tree.
        #[derive(Clone, Debug, PartialEq)]
        struct Plain(
            /// A parameter.
            bb: &mut Board<Memory>,
            #[cfg(any())] absent: &Missing,
        ) {
            // A comment.
            sequence {
                /// A node.
                selector { false, { bb.health += 1 } }
                sequence { bb.health += 2, /* inline */ },
                #[cfg(any())]
                bb.absent = nothing(),
                #[cfg(test)]
                Add(&mut bb.health, 4,)
            }
        }
    }
    let mut bb = board();
    assert_eq!(Plain::new().tick(DT, &mut bb), Status::Success);
    assert_eq!(bb.health, 7);
}

#[test]
fn raw_and_non_ascii_names() {
    tree! {
        struct Wächter(bb: &mut Board<Memory>, r#in: u8) {
            #[when(bb.r#type == 0, abort = self, notify = value)]
            #[local(r#loop: u8 = r#in)]
            bb.größe = r#loop
        }
    }
    let mut bb = board();
    bb.set(Memory::GRÖSSE, 1);
    Wächter::new().tick(DT, &mut bb, 5);
    assert_eq!(bb.größe, 5);
}

#[test]
fn angle_brackets_closures_and_macros() {
    macro_rules! double {
        ($place:expr) => {
            $place *= 2
        };
    }
    tree! {
        struct Maths(bb: &mut Board<Memory>) {
            sequence {
                bb.health < 1, 2 > bb.health,
                bb.health = "3".parse::<u8>().unwrap_or(0),
                Result::<(), u8>::Ok(()),
                bb.seen = (0..3).map(|step| step + bb.health).collect::<Vec<_>>(),
                bb.seen.iter().fold(0, |sum, one| sum * 2 + one) == 25,
                double!(bb.health),
                matches!(bb.health, 1 | 6),
                format!("{:?}", vec![bb.health; 2]) == "[6, 6]",
            }
        }
    }
    assert_eq!(Maths::new().tick(DT, &mut board()), Status::Success);
}

#[test]
fn the_board_can_be_shadowed() {
    struct Other {
        health: u8,
    }
    tree! {
        struct Shadow(bb: &Board<Memory>, out: &mut u8) {
            sequence {
                { let mut bb = Other { health: bb.health + 1 }; bb.health += 1; *out = bb.health; }
                [Other { health: 2 }].iter().any(|bb| bb.health == 2),
            }
        }
    }
    let mut out = 0;
    assert_eq!(Shadow::new().tick(DT, &board(), &mut out), Status::Success);
    assert_eq!(out, 2);
}

#[test]
fn question_marks_and_todo() {
    tree! {
        struct Early(bb: &mut Board<Memory>) {
            selector {
                { let (x, _) = bb.enemy?; bb.health = x; }
                { bb.health = "9".parse::<u8>()?; }
                todo!(),
                #[when(todo!())]
                idle,
            }
        }
    }
    let mut bb = board();
    assert_eq!(Early::new().tick(DT, &mut bb), Status::Success);
    assert_eq!(bb.health, 9);
}

#[test]
fn patterns_and_variables_that_are_partly_used() {
    tree! {
        struct Binds(bb: &mut Board<Memory>) {
            #[keep(runs: u8 = 1)]
            #[service(bb.seen.push(runs), every = 1s)]
            #[cooldown(1s, key = bb.ready)]
            #[when(let Some((x, y)) = bb.enemy && x > 0, abort = self)]
            #[on(noise = bb.inbox)]
            sequence {
                bb.health += x,
                bb.health += y + noise,
                match bb.health {
                    0 => false,
                    total => random { #[weight(2)] total == 7 },
                }
                parallel(need = 1) { #[repeat(2)] true, wait(1s, deviation = 1ms) }
            }
        }
    }
    let mut bb = board();
    bb.set(Memory::ENEMY, Some((1, 2)));
    assert!(bb.get_mut(Memory::INBOX).push(4).is_ok());
    assert_ne!(Binds::seeded(1).tick(DT, &mut bb), Status::Failure);
    assert_eq!(bb.health, 7);
}

#[test]
fn made_by_macro_rules() {
    macro_rules! adder {
        ($name:ident, $board:ty, $key:ident, $task:path, $by:expr, $pause:expr) => {
            tree! {
                struct $name(bb: &mut Board<$board>) {
                    #[when(bb.$key < $by * 2)]
                    sequence { $task(&mut bb.$key, $by), wait($pause) }
                }
            }
        };
    }
    adder!(Heal, Memory, health, Add, 1 + 2, Duration::from_secs(1));
    let mut bb = board();
    bb.set(Memory::HEALTH, 5);
    assert_eq!(Heal::new().tick(DT, &mut bb), Status::Running);
    assert_eq!(bb.health, 8);
}

tree! {
    /// A public tree, with a private board and task, and a parameter that it does not use.
    pub struct Public(bb: &mut Board<Memory>, spare: &mut u8) {
        Add(&mut bb.health, 1)
    }
}

#[test]
fn a_public_tree_may_have_private_parts() {
    assert_eq!(Public::new().tick(DT, &mut board(), &mut 0), Status::Success);
}

fn wait(count: &mut u8) {
    *count += 1;
}

#[test]
fn a_function_called_wait() {
    tree! { struct Patient(count: &mut u8) { sequence { self::wait(count), { wait(count) }, wait(1s) } } }
    let mut count = 0;
    assert_eq!(Patient::new().tick(DT, &mut count), Status::Running);
    assert_eq!(count, 2);
}

#[test]
fn inherited_keys_are_lent_together_through_the_base() {
    #[derive(Blackboard, Default)]
    struct Heir {
        #[blackboard(base)]
        base: Memory,
    }
    tree! { struct Swap(bb: &mut Board<Heir>) { core::mem::swap(&mut bb.base.health, &mut bb.base.größe) } }
    tree! { struct Caller(bb: &mut Board<Heir>) { sequence { bb.health = 3, Swap(bb) } } }
    let mut bb = Board::new(Heir::default());
    Caller::new().tick(DT, &mut bb);
    assert_eq!((bb.health, bb.größe), (0, 3));
}

#[test]
fn a_visible_tree_from_a_macro_has_no_unused_methods() {
    macro_rules! declare {
        () => {
            tree! { pub(crate) struct Declared() { true } }
        };
    }
    declare!();
    assert_eq!(Declared::new().tick(DT), Status::Success);
}

#[test]
fn a_board_can_be_lent_with_an_ampersand() {
    tree! { struct Heal(bb: &mut Board<Memory>) { bb.health += 1 } }
    tree! { struct Same(bb: &Board<Memory>, kind: &Key<u8>) { until(bb.health == *kind) } }
    tree! { struct Medic(bb: &mut Board<Memory>, _spare: u8) { sequence { Heal(&mut bb), Same(&bb, &bb.r#type) } } }
    let (mut medic, mut bb) = (Medic::new(), board());
    assert_eq!(medic.tick(DT, &mut bb, 0), Status::Running);
    assert_eq!(medic.next_wake(), None, "the subtree's keys are observed, and not polled");
    bb.set(Memory::TYPE, 1);
    assert_eq!(medic.tick(DT, &mut bb, 0), Status::Success);
}

#[test]
fn todo_stands_for_any_setting() {
    tree! {
        struct Draft() {
            selector {
                true,
                utility { #[score(todo!())] true, #[score(1)] true },
                random { #[weight(todo!())] true, true },
                parallel(need = todo!()) { true, true },
                #[chance(todo!())] #[repeat(todo!())] #[when(todo!())] wait(todo!()),
            }
        }
    }
    assert_eq!(Draft::seeded(0).tick(DT), Status::Success);
}

#[test]
fn impl_trait_aliases_and_panics_with_arguments() {
    type Flag = bool;
    tree! {
        struct Loose(log: &mut Vec<impl Default>, open: &Key<Flag>) {
            selector { sequence { until(open), log.push(Default::default()) }, panic!("stuck for {:?}", 2s) }
        }
    }
    let mut log: Vec<u8> = Vec::new();
    assert_eq!((Loose::new().tick(DT, &mut log, &true), log.len()), (Status::Success, 1));
}
