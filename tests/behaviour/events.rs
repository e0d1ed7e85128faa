//! Work that another system finishes, and messages.

use crate::rig::{Message::*, *};

#[test]
fn a_task_sleeps_until_its_ticket_is_finished() {
    let mut rig = rig! { |bb, log| Ask(&mut bb.reply, log) };
    assert_eq!(rig.ticks([0, 0, 9000]), ["check", "", ""]);
    assert_eq!(rig.tree.next_wake(), None);
    assert!(rig.bb.get_mut(Memory::REPLY).finish(rig.log.tickets[0], false));
    assert_eq!(rig.tick(0), "check, Failure");
}

#[test]
fn a_stale_ticket_never_finishes_a_later_run() {
    let mut rig = rig! { |bb, log| #[forever] #[time_limit(1s)] Ask(&mut bb.reply, log) };
    rig.ticks([0, 1000]);
    let (reply, [stale, current]) = (rig.bb.get_mut(Memory::REPLY), rig.log.tickets[..].try_into().unwrap());
    assert!(!reply.finish(stale, true));
    assert!(reply.awaits(current));
    assert_eq!((rig.tick(0), rig.log.tickets.len()), ("check".into(), 2));
}

#[test]
fn an_answer_to_an_aborted_run_is_not_given_to_the_next() {
    let mut rig = rig! { |bb, log| Ask(&mut bb.reply, log) };
    rig.tick(0);
    rig.bb.get_mut(Memory::REPLY).finish(rig.log.tickets[0], true);
    rig.stop_now();
    assert_eq!(rig.ticks([0, 0]), ["check", ""]);
}

#[test]
fn another_system_can_finish_an_abort() {
    #[derive(Default)]
    struct Animate {
        asked: bool,
    }
    #[task]
    impl Animate {
        fn abort(&mut self, reply: &mut Reply<bool>, log: &mut Log) -> Poll<()> {
            if !std::mem::replace(&mut self.asked, true) {
                log.tickets.push(reply.open());
            }
            reply.take().map_or(Poll::Pending, |_| Poll::Ready(()))
        }
    }
    let mut rig =
        rig! { |bb, log| selector { #[when(bb.a, abort = both)] log.say("high"), Animate(&mut bb.reply, log) } };
    rig.tick(0);
    assert_eq!(rig.set(Memory::A, true).ticks([0, 0]), ["", ""]);
    rig.bb.get_mut(Memory::REPLY).finish(rig.log.tickets[0], true);
    assert_eq!(rig.tick(0), "high, Success");
}

#[test]
fn on_takes_the_oldest_message_that_matches_and_leaves_the_rest() {
    let mut rig = rig! { |bb, log| #[on(Noise(at) = bb.inbox && at > 0)] log.say(at) };
    assert_eq!(rig.send(Noise(1)).send(Noise(2)).ticks([0; 3]), ["1, Success", "2, Success", "Failure"]);
    assert_eq!(rig.send(Order(3)).send(Noise(4)).tick(0), "4, Success");
    assert_eq!(rig.send(Noise(0)).tick(0), "Failure");
    assert!(rig.bb.inbox.iter().eq(&[Order(3), Noise(0)]));
}

#[test]
fn each_message_is_a_rise() {
    let mut rig = rig! { |bb, log|
        selector { #[on(Noise(at) = bb.inbox, abort = lower_priority)] log.fail(at), Hold("low")(log) }
    };
    assert_eq!(rig.tick(0), "start low");
    assert_eq!(rig.send(Noise(1)).send(Noise(1)).tick(0), "abort low, 1, 1, start low");
    assert_eq!(rig.send(Order(2)).tick(0), "");
    assert_eq!(rig.tree.next_wake(), None);
}

#[test]
fn a_message_restarts_a_branch_that_aborts_itself_and_an_empty_inbox_does_not_end_it() {
    let mut rig = rig! { |bb, log| #[on(Noise(at) = bb.inbox, abort = self)] Track(at, log) };
    assert_eq!(rig.send(Noise(1)).ticks([0, 0]), ["track 1", "track 1"]);
    assert_eq!(rig.send(Order(5)).tick(0), "track 1");
    assert_eq!(rig.send(Noise(2)).tick(0), "lose 1, track 2");
}

#[test]
fn a_message_waits_while_a_guard_refuses_its_branch() {
    let mut rig = rig! { |bb, log|
        selector { #[when(bb.a)] #[on(Noise(at) = bb.inbox, abort = lower_priority)] log.say(at), idle }
    };
    assert_eq!(rig.send(Noise(1)).ticks([0, 0]), ["", ""]);
    assert_eq!(rig.set(Memory::A, true).tick(0), "1, Success");
}

#[test]
fn a_running_task_receives_messages_and_sleeps_between_them() {
    #[derive(Default)]
    struct Listen;
    #[task]
    impl Listen {
        fn tick(&mut self, inbox: &mut Inbox<Message, 2>, log: &mut Log) -> Progress {
            log.say(format!("{:?}", std::iter::from_fn(|| inbox.pop()).collect::<Vec<_>>()));
            Progress::Sleep
        }
    }
    let mut rig = rig! { |bb, log| Listen(&mut bb.inbox, log) };
    assert_eq!(rig.ticks([0, 0]), ["[]", ""]);
    assert_eq!(rig.send(Noise(1)).send(Order(2)).ticks([0, 0]), ["[Noise(1), Order(2)]", ""]);
}

#[test]
fn a_push_to_a_full_inbox_fails_as_a_leaf() {
    let mut rig = rig! { |bb, log| bb.inbox.push(Noise(1)) };
    assert_eq!(rig.ticks([0; 3]), ["Success", "Success", "Failure"]);
}
