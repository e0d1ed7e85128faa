//! Faults that users of other behaviour-tree libraries have reported, each as a tree of ours.

use crate::rig::*;

#[test]
fn a_guard_that_turns_false_aborts_its_task_exactly_once() {
    let mut rig =
        rig! { |bb, log| #[forever] #[when(!bb.a, abort = self)] #[when(!bb.a, abort = self)] Work("a", 9)(log) };
    assert_eq!(rig.tick(0), "tick a");
    assert_eq!(rig.set(Memory::A, true).ticks([0; 3]), ["abort a", "", ""]);
}

#[test]
fn an_abort_passes_through_every_decorator_to_the_leaf() {
    let mut rig = rig! { |bb, log|
        selector {
            #[when(bb.a, abort = both)] log.say("high"),
            #[cooldown(1s)] #[cooldown(1s, key = bb.timer)] #[time_limit(9s)] #[repeat(2)] #[retry] #[repeat_while(true)]
            #[forever] #[invert] #[force_success] #[force_failure] #[chance(1)] #[scope] #[carry_on]
            #[local(unused: u8 = 0)] #[keep(kept: u8 = 0)] #[on(_ = bb.inbox)] #[service((), every = 1s)] #[Wrap("d")(log)]
            Hold("leaf")(log),
        }
    };
    assert_eq!(rig.send(Message::Noise(0)).tick(0), "enter d, start leaf");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort leaf, exit d Aborted, high, Success");
}

#[test]
fn a_time_limit_calls_abort_then_finish_then_each_exit_innermost_first() {
    let mut rig = rig! { |bb, log|
        #[time_limit(1s)] #[Wrap("outer")(log)] #[service(Span("inner")(log), every = 9s)] Slow::new("a")(log, true)
    };
    rig.tick(0);
    assert_eq!(rig.tick(1000), "tick a, abort a, finish a, exit inner, exit outer Aborted, Failure");
}

#[test]
fn the_old_task_is_aborted_before_the_new_one_starts() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a, abort = both)] #[Wrap("new")(log)] Hold("new")(log), #[Wrap("old")(log)] Hold("old")(log) }
    };
    rig.tick(0);
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort old, exit old Aborted, enter new, start new");
}

#[test]
fn the_child_of_a_shuffle_that_is_really_running_gets_the_abort() {
    let rig = rig! { |bb, log| shuffle { Work("a", 2)(log), Work("b", 2)(log), Work("c", 2)(log) } };
    for mut rig in (0..30).map(|seed| rig.seeded(seed)) {
        let [_, second] = rig.ticks([0, 0]);
        assert_eq!(rig.stop_now(), format!("abort {}", second.chars().last().unwrap()));
    }
}

#[test]
fn an_agent_carries_on_after_a_task_is_aborted_in_the_tick_that_started_it() {
    let mut rig = rig! { |bb, log| sequence { race { Hold("a")(log), true }, Work("next", 2)(log) } };
    assert_eq!(rig.ticks([0, 0]), ["start a, abort a, tick next", "tick next, Success"]);
}

#[test]
fn an_aborted_subtree_starts_again_from_its_top() {
    tree! { struct Errand(log: &mut Log) { sequence { log.say("top"), Hold("a")(log) } } }
    let mut rig = rig! { |bb, log| selector { #[when(!bb.a, abort = both)] Errand(log), idle } };
    assert_eq!(rig.tick(0), "top, start a");
    assert_eq!(rig.set(Memory::A, true).tick(0), "abort a");
    assert_eq!(rig.set(Memory::A, false).tick(0), "top, start a");
}

#[test]
fn a_finished_tree_starts_again_and_is_never_running_with_nothing_active() {
    let mut rig = rig! { |bb, log| sequence { log.say("top"), Work("a", 2)(log) } };
    for (trace, expected) in [("top, tick a", 2), ("tick a, Success", 0)].repeat(2) {
        assert_eq!(rig.tick(0), trace);
        let mut active = 0;
        rig.tree.visit_active(|_| active += 1);
        assert_eq!(active, expected);
    }
}

#[test]
fn agents_that_run_one_tree_share_no_state() {
    let mut one = rig! { |bb, log| #[cooldown(9s)] Work("a", 2)(log) };
    let mut other = one.seeded(0);
    assert_eq!([one.tick(0), other.tick(0)], ["tick a"; 2]);
    assert_eq!([one.tick(0), other.tick(0)], ["tick a, Success"; 2]);
    assert_eq!([one.tick(0), one.seeded(0).tick(0)], ["Failure", "tick a"]);
}

#[test]
fn observers_react_to_a_write_through_an_inherited_and_shared_board() {
    #[derive(Blackboard, Default)]
    struct Heir {
        #[blackboard(base)]
        base: Memory,
    }
    tree! { struct Writer(shared: &mut Board<Heir>) { shared.a = true } }
    tree! { struct Reader(shared: &Board<Memory>) { #[when(!shared.a, abort = self)] idle } }
    let (mut reader, mut shared) = (Reader::new(), Board::<Heir>::default());
    assert_eq!(reader.tick(ms(0), &shared), Status::Running);
    Writer::new().tick(ms(0), &mut shared);
    assert_eq!(reader.tick(ms(0), &shared), Status::Failure);
}

#[test]
fn of_two_observers_that_fire_together_the_higher_wins_in_one_pass() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a, abort = both)] Hold("a")(log), #[when(bb.b, abort = both)] Hold("b")(log), Hold("low")(log) }
    };
    rig.tick(0);
    assert_eq!(rig.set(Memory::B, true).set(Memory::A, true).ticks([0, 0]), ["abort low, start a", ""]);
}

#[test]
fn a_condition_cannot_take_several_ticks() {
    use bt_core::__private::Condition;
    static_assertions::assert_impl_all!(bool: Condition);
    static_assertions::assert_not_impl_any!(Status: Condition);
    static_assertions::assert_not_impl_any!(Progress: Condition);
}

#[test]
fn each_tick_of_an_endless_retry_over_an_instant_failure_ends() {
    assert_eq!(rig! { |bb, log| #[retry] log.fail("a") }.ticks([0; 3]), ["a"; 3]);
    assert_eq!(rig! { |bb, log| #[forever] #[repeat] #[retry] #[when(bb.a)] true }.ticks([0; 3]), [""; 3]);
}

#[test]
fn a_cooldown_lasts_its_time_however_seldom_the_tree_is_ticked() {
    let mut rig = rig! { |bb, log| #[cooldown(1s)] true };
    let passed: Vec<_> = (0..=200).step_by(20).filter(|frame| rig.tick_at(frame * 10) == "Success").collect();
    assert_eq!(passed, [0, 100, 200]);
}

#[test]
fn a_repeating_timer_keeps_its_period() {
    let mut rig = rig! { |bb, log| #[service(bb.n += 1, every = 1s)] idle };
    (0..=6250).for_each(|frame| assert_eq!(rig.tick_at(frame * 16), ""));
    assert_eq!(rig.bb.n, 101);
}

#[test]
fn a_ticks_time_is_spent_once_when_one_task_ends_and_the_next_begins() {
    let mut rig = rig! { |bb, log| sequence { wait(1s), { log.say(cx.dt.as_millis()); Status::Running } } };
    assert_eq!(rig.ticks([0, 1000, 16]), ["", "0", "16"]);
}

#[test]
fn a_reply_that_came_before_the_tick_in_which_a_time_limit_ends_counts() {
    let mut rig = rig! { |bb, log| #[time_limit(1s)] Ask(&mut bb.reply, log) };
    rig.tick(0);
    rig.bb.get_mut(Memory::REPLY).finish(rig.log.tickets[0], true);
    assert_eq!(rig.tick(5000), "check, Success");
}

#[test]
fn a_need_of_none_succeeds_at_once_of_all_takes_all_and_of_more_fails() {
    let mut rig = rig! { |bb, log| parallel(need = bb.n) { log.say("a"), log.say("b") } };
    assert_eq!([0, 2, 3].map(|need| rig.set(Memory::N, need).tick(0)), ["Success", "a, b, Success", "Failure"]);
}

#[test]
fn over_many_seeds_the_picks_match_the_weights() {
    let rig = rig! { |bb, log| random { #[weight(1)] log.say(1), #[weight(2)] log.say(2), #[weight(5)] log.say(5) } };
    assert_near(rig.tally(8000, ["1, Success", "2, Success", "5, Success"]), [1000, 2000, 5000]);
}
