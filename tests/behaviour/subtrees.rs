//! Calls of other trees, key parameters and generic trees.

use crate::rig::*;

mod private {
    use crate::rig::*;

    #[derive(Default)]
    struct Secret;

    #[task]
    impl Secret {
        fn tick(&mut self, log: &mut Log) {
            log.say("secret");
        }
    }

    tree! { struct Hidden(log: &mut Log) { Secret(log) } }
    tree! { pub struct Open(log: &mut Log) { sequence { Secret(log), Hidden(log) } } }
}

#[test]
fn a_subtree_from_another_module_can_have_private_parts() {
    assert_eq!(rig! { |bb, log| private::Open(log) }.tick(0), "secret, secret, Success");
}

#[test]
fn a_subtree_from_another_crate_preempts_and_sleeps_on_an_heirs_board() {
    use bt_test_library::{Animal, Flee};
    #[derive(Blackboard, Default)]
    struct Deer {
        full: bool,
        #[blackboard(base)]
        animal: Animal,
    }
    tree! { struct Graze(bb: &mut Board<Deer>, distance: &mut u32) { selector { Flee(bb, distance), until(bb.full) } } }

    let (mut tree, mut bb, mut distance) = (Graze::new(), Board::<Deer>::default(), 0);
    tree.tick(ms(0), &mut bb, &mut distance);
    assert_eq!(tree.next_wake(), None);
    bb.set(Animal::SCARED, true);
    assert_eq!([(); 2].map(|()| tree.tick(ms(0), &mut bb, &mut distance)), [Status::Running, Status::Success]);
    assert_eq!((distance, bb.scared), (2, false));
}

#[test]
fn each_call_has_its_own_cooldowns_and_kept_variables() {
    tree! { struct Shot(log: &mut Log, by: u8) { #[keep(sum: u8 = 0)] #[cooldown(1s)] { sum += by; log.say(sum) } } }
    let mut rig = rig! { |bb, log| sequence { Shot(log, 1), Shot(log, 10) } };
    assert_eq!(rig.ticks([0, 0, 1000]), ["1, 10, Success", "Failure", "2, 20, Success"]);
}

tree! {
    struct Approach(goal: &Key<Option<u8>>, log: &mut Log) {
        #[when(let Some(goal) = *goal, abort = both, notify = value)]
        sequence { log.say(goal), idle }
    }
}

#[test]
fn a_key_parameter_stays_observed_and_asleep_through_two_calls() {
    tree! { struct Relay(log: &mut Log, spot: &Key<Option<u8>>) { Approach(spot, log) } }
    let mut rig = rig! { |bb, log| selector { Relay(log, &bb.target), Hold("low")(log) } };
    assert_eq!(rig.tick(0), "start low");
    assert_eq!(rig.set(Memory::TARGET, Some(1)).tick(0), "abort low, 1");
    rig.set(Memory::N, 1);
    assert_eq!((rig.tree.next_wake(), rig.tree.is_due(ms(9000), &rig.bb)), (None, false));
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "2");
    assert_eq!(rig.set(Memory::TARGET, None).tick(0), "start low");
}

#[test]
fn each_call_watches_the_key_that_it_was_given() {
    tree! { struct Await(flag: &Key<bool>) { until(counted(*flag)) } }
    let mut rig = rig! { |bb, log| parallel { Await(&bb.a), Await(&bb.b) } };
    assert_eq!((rig.tick(0), looks()), (String::new(), 2));
    assert_eq!((rig.set(Memory::B, true).tick(0), looks()), (String::new(), 1));
    assert_eq!(rig.set(Memory::A, true).tick(0), "Success");
}

#[test]
fn a_write_through_a_key_parameter_is_recorded_and_a_loan_alone_is_not() {
    tree! { struct Raise(flag: &mut Key<bool>) { sequence { wait(1s), *flag = true, idle } } }
    let mut rig = rig! { |bb, log| #[when(!bb.a, abort = self)] Raise(&mut bb.a) };
    let mut watcher = Watcher::of(&rig.bb);
    assert_eq!((rig.tick(0), rig.tree.next_wake()), (String::new(), Some(ms(1000))));
    assert!(watcher.changes(&rig.bb).is_empty());
    assert_eq!(rig.tick(1000), "Failure");
    assert!(watcher.changes(&rig.bb).contains(Memory::A));
}

#[test]
fn a_key_that_is_lent_as_context_is_still_seen() {
    tree! { struct Raise(flag: &mut bool) { sequence { *flag = true, idle } } }
    tree! { struct Await(n: u8) { until(n > 0) } }
    assert_eq!(rig! { |bb, log| #[when(!bb.a, abort = self)] Raise(&mut bb.a) }.tick(0), "Failure");
    let mut rig = rig! { |bb, log| Await(bb.n) };
    assert_eq!([rig.tick(0), rig.set(Memory::N, 1).tick(0)], ["", "Success"]);
}

#[test]
fn a_key_parameter_that_is_given_context_is_polled() {
    tree! { struct Await(flag: &Key<bool>) { until(*flag) } }
    let mut rig = rig! { |bb, log| Await(&log.flag) };
    assert_eq!(rig.tick(0), "");
    rig.log.flag = true;
    assert_eq!(rig.tick(0), "Success");

    let mut root = Await::new();
    assert_eq!([false, true].map(|flag| root.tick(ms(0), &flag)), [Status::Running, Status::Success]);
}

#[test]
fn a_board_from_outside_the_callers_header_is_not_missed() {
    struct World {
        board: Board<Memory>,
    }
    tree! { struct Await(bb: &Board<Memory>) { until(bb.a) } }
    tree! { struct Caller(world: &World) { Await(&world.board) } }
    let (mut tree, mut world) = (Caller::new(), World { board: Board::default() });
    assert_eq!(tree.tick(ms(0), &world), Status::Running);
    world.board.set(Memory::A, true);
    assert_eq!(tree.tick(ms(0), &world), Status::Success);
}

#[test]
fn a_base_tree_leaves_a_branch_for_others_to_fill_in() {
    tree! { struct Base<Fight>(bb: &mut Board<Memory>, log: &mut Log) { selector { Fight(bb, log), Hold("rest")(log) } } }
    tree! { struct Melee(bb: &mut Board<Memory>, log: &mut Log) { #[when(bb.a, abort = both)] Hold("melee")(log) } }
    tree! { struct Ranged(bb: &mut Board<Memory>, log: &mut Log) { #[when(bb.b, abort = both)] Hold("ranged")(log) } }

    let (mut knight, mut archer) = (Rig::new(Base::<Melee>::seeded), rig! { |bb, log| Base::<Ranged>(bb, log) });
    assert_eq!([knight.tick(0), archer.tick(0)], ["start rest"; 2]);
    assert_eq!([knight.tree.next_wake(), archer.tree.next_wake()], [None; 2]);
    assert_eq!(knight.set(Memory::A, true).tick(0), "abort rest, start melee");
    assert_eq!(archer.set(Memory::A, true).tick(0), "");
    assert_eq!(archer.set(Memory::B, true).tick(0), "abort rest, start ranged");
}

#[test]
fn a_tree_can_be_generic_over_its_context() {
    tree! { struct Named<E: Extend<char>>(out: &mut E) { out.extend(['a']) } }
    tree! { struct Anonymous(out: &mut impl Extend<char>) { out.extend(['b']) } }
    tree! { struct Erased(out: &mut dyn std::fmt::Write) { out.write_char('c') } }
    let (mut text, mut list) = (String::new(), Vec::new());
    Named::new().tick(ms(0), &mut text);
    Named::new().tick(ms(0), &mut list);
    Anonymous::new().tick(ms(0), &mut text);
    Erased::new().tick(ms(0), &mut text);
    assert_eq!((text.as_str(), list), ("abc", vec!['a']));
}
