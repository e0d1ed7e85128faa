//! Which conditions are skipped and which are polled, and when a tree is due.

use crate::rig::*;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

#[test]
fn a_condition_on_keys_is_skipped_until_one_of_them_is_written() {
    let mut rig = rig! { |bb, log|
        #[service(bb.x += 1.0, every = 1s)]
        selector {
            #[when(counted(bb.n) > 5, abort = both)] true,
            #[when(counted(!bb.a), abort = self)] race { until(counted(bb.b)), Work("busy", 99)(log) },
        }
    };
    rig.tick(0);
    looks();
    assert_eq!(rig.set(Memory::C, true).ticks([0, 500, 500, 1000]), ["tick busy"; 4]);
    assert_eq!(looks(), 0);
    rig.set(Memory::N, 1).ticks([0, 0]);
    assert_eq!(looks(), 1);
}

#[test]
fn setting_an_equal_value_wakes_nothing() {
    let mut rig = rig! { |bb, log| until(bb.a) };
    rig.tick(0);
    assert!(!rig.bb.set(Memory::A, false));
    assert!(!rig.tree.is_due(ms(1000), &rig.bb));
}

#[test]
fn constants_and_fixed_parameters_cause_no_polling() {
    const FLOOR: u8 = 1;
    tree! { struct Await(bb: &Board<Memory>, #[fixed] limit: &u8) { until(bb.n > FLOOR + *limit) } }
    let (mut tree, mut bb) = (Await::new(), Board::<Memory>::default());
    bb.set(Memory::N, 5);
    assert_eq!(tree.tick(ms(0), &bb, &9), Status::Running);
    assert_eq!(tree.next_wake(), None);
    assert_eq!(tree.tick(ms(0), &bb, &0), Status::Running);
    tree.wake();
    assert_eq!(tree.tick(ms(0), &bb, &0), Status::Success);
}

#[test]
fn a_condition_on_a_bound_name_sleeps_on_its_key() {
    let mut rig = rig! { |bb, log| #[when(let Some(target) = bb.target, abort = self)] until(target > 1) };
    assert_eq!((rig.set(Memory::TARGET, Some(1)).tick(0), rig.tree.next_wake()), (String::new(), None));
    assert_eq!(rig.set(Memory::TARGET, Some(2)).tick(0), "Success");
}

#[test]
fn a_condition_on_context_is_polled() {
    let mut rig = rig! { |bb, log| selector { #[when(log.flag, abort = both)] Hold("high")(log), idle } };
    assert_eq!(rig.ticks([0, 0]), ["", ""]);
    rig.log.flag = true;
    assert_eq!(rig.tick(0), "start high");
    rig.log.flag = false;
    assert_eq!(rig.tick(0), "abort high");
}

#[test]
fn a_condition_on_the_clock_is_polled() {
    assert_eq!(rig! { |bb, log| until(cx.now >= 1s) }.ticks([0, 999, 1]), ["", "", "Success"]);
}

#[test]
fn a_call_that_is_given_no_key_or_is_marked_poll_is_polled() {
    thread_local!(static NIGHT: Cell<bool> = const { Cell::new(false) });
    fn is_night() -> bool {
        NIGHT.get()
    }
    fn can_see(_range: u8) -> bool {
        !NIGHT.get()
    }
    let mut blind = rig! { |bb, log| until(!bb.a && is_night()) };
    let mut marked = rig! { |bb, log| #[when(can_see(bb.n), abort = self, poll)] idle };
    assert_eq!([blind.tick(0), marked.tick(0)], ["", ""]);
    NIGHT.set(true);
    assert_eq!([blind.tick(0), marked.tick(0)], ["Success", "Failure"]);
}

#[test]
fn a_key_with_interior_mutability_is_polled() {
    static RAISED: AtomicBool = AtomicBool::new(false);
    #[derive(Clone, Copy)]
    struct Line(&'static AtomicBool);
    #[derive(Blackboard)]
    struct Shared {
        cell: Cell<bool>,
        atomic: AtomicBool,
        lock: Arc<Mutex<bool>>,
        borrowed: &'static AtomicBool,
        #[blackboard(poll)]
        hidden: Line,
    }
    macro_rules! is_polled {
        (|$bb:ident| $condition:expr, $write:expr) => {{
            tree! { struct Await($bb: &Board<Shared>) { until($condition) } }
            let mut tree = Await::new();
            assert_eq!(tree.tick(ms(0), &$bb), Status::Running);
            $write;
            assert_eq!(tree.tick(ms(0), &$bb), Status::Success);
        }};
    }
    let (cell, atomic, lock) = Default::default();
    let bb = Board::new(Shared { cell, atomic, lock, borrowed: &RAISED, hidden: Line(&RAISED) });
    is_polled!(|bb| bb.cell.get(), bb.cell.set(true));
    is_polled!(|bb| bb.atomic.load(Relaxed), bb.atomic.store(true, Relaxed));
    is_polled!(|bb| *bb.lock.lock().unwrap(), *bb.lock.lock().unwrap() = true);
    is_polled!(|bb| bb.borrowed.load(Relaxed), RAISED.store(true, Relaxed));
    is_polled!(|bb| !bb.hidden.0.load(Relaxed), RAISED.store(false, Relaxed));
}

#[test]
fn a_polled_condition_that_does_not_watch_lets_the_tree_sleep() {
    let mut rig = rig! { |bb, log| selector { #[when(!log.flag)] idle, #[when(log.flag, abort = both)] true, idle } };
    rig.tick(0);
    assert_eq!(rig.tree.next_wake(), None);
}

#[test]
fn the_next_wake_is_the_earliest_deadline() {
    let mut rig = rig! { |bb, log| #[service((), every = 2s)] #[time_limit(5s)] sequence { wait(3s), idle } };
    rig.tick(0);
    let wakes = [(); 4].map(|()| {
        let wake = rig.tree.next_wake().unwrap();
        assert!(!rig.tree.is_due(wake - Duration::from_nanos(1), &rig.bb));
        assert!(rig.tree.is_due(wake, &rig.bb));
        rig.tick_by(wake - rig.tree.now());
        wake.as_secs()
    });
    assert_eq!(wakes, [2, 3, 4, 5]);
}

#[test]
fn a_tree_is_due_after_a_write_to_a_key_that_it_watches() {
    let mut rig = rig! { |bb, log| selector { #[when(bb.a, abort = both)] true, #[when(bb.b)] true, idle } };
    rig.tick(0);
    rig.set(Memory::B, true);
    assert!(!rig.tree.is_due(ms(1), &rig.bb));
    rig.set(Memory::A, true);
    assert!(rig.tree.is_due(ms(0), &rig.bb));
}

#[test]
fn a_new_a_busy_and_a_finished_tree_are_due_at_once() {
    let mut rig = rig! { |bb, log| Work("a", 2)(log) };
    for _ in 0..3 {
        assert!(rig.tree.is_due(rig.tree.now(), &rig.bb));
        assert_eq!(rig.tree.next_wake(), Some(rig.tree.now()));
        rig.tick(10);
    }
}

struct Doze(Progress);

#[task]
impl Doze {
    fn tick(&mut self, n: u8, log: &mut Log) -> Progress {
        log.say(n);
        self.0
    }
}

#[test]
fn a_sleeping_task_is_ticked_when_a_key_among_its_arguments_is_written() {
    let mut rig = rig! { |bb, log| #[service(bb.a = true, every = 1s)] Doze(Progress::Sleep)(bb.n, log) };
    assert_eq!(rig.ticks([0, 0, 1000]), ["0", "", ""]);
    assert_eq!(rig.set(Memory::B, true).tick(0), "");
    assert_eq!(rig.set(Memory::N, 1).ticks([0, 0]), ["1", ""]);
}

#[test]
fn a_task_that_sleeps_for_a_time_is_ticked_then_or_at_a_write() {
    let mut rig = rig! { |bb, log| Doze(Progress::SleepFor(1s))(bb.n, log) };
    assert_eq!(rig.ticks([0, 999, 1, 500]), ["0", "", "0", ""]);
    assert_eq!(rig.tree.next_wake(), Some(ms(2000)));
    assert_eq!(rig.set(Memory::N, 1).tick(0), "1");
}

#[test]
fn a_sleeping_task_is_woken_when_a_name_among_its_arguments_follows_its_key() {
    let mut rig =
        rig! { |bb, log| #[when(let Some(target) = bb.target, abort = self)] Doze(Progress::Sleep)(target, log) };
    assert_eq!(rig.set(Memory::TARGET, Some(1)).ticks([0, 0]), ["1", ""]);
    assert_eq!(rig.set(Memory::TARGET, Some(2)).ticks([0, 0]), ["2", ""]);
}

#[test]
fn a_sleeping_task_is_woken_by_its_own_tree() {
    let mut rig = rig! { |bb, log| parallel { Doze(Progress::Sleep)(bb.n, log), sequence { wait(1s), bb.n = 1 } } };
    assert_eq!(rig.ticks([0, 1000, 0, 0]), ["0", "", "1", ""]);

    let mut rig = rig! { |bb, log| #[service(bb.n += 1, every = 1s)] Doze(Progress::Sleep)(bb.n, log) };
    assert_eq!(rig.ticks([0, 500, 500]), ["1", "", "2"]);
}

#[test]
fn a_tree_that_was_skipped_sees_one_frame_after_sleep_until() {
    #[derive(Blackboard, Default)]
    struct Keys {
        poked: bool,
    }
    tree! {
        struct Bear(bb: &Board<Keys>, seen: &mut Duration) {
            selector { #[when(bb.poked, abort = lower_priority)] *seen = cx.dt, wait(60s) }
        }
    }
    let (mut bear, mut bb, mut seen, second) =
        (Bear::new(), Board::new(Keys::default()), Duration::ZERO, Duration::from_secs(1));
    bear.tick_at(second, &bb, &mut seen);
    bb.set(Keys::POKED, true);
    bear.sleep_until(29 * second);
    bear.tick_at(30 * second, &bb, &mut seen);
    assert_eq!(seen, second);

    bb.set(Keys::POKED, false);
    bear.tick_at(31 * second, &bb, &mut seen);
    bear.sleep_until(500 * second);
    assert_eq!(bear.now(), 91 * second, "the clock stops at what is due");
    assert_eq!(bear.tick_at(501 * second, &bb, &mut seen), Status::Success);
}

#[test]
fn a_call_that_is_given_no_key_is_polled_whatever_else_it_is_given() {
    thread_local!(static LEVEL: Cell<bool> = const { Cell::new(false) });
    fn read(_pin: usize) -> bool {
        LEVEL.get()
    }
    fn first(read: fn(usize) -> bool) -> bool {
        read(0)
    }
    macro_rules! polled {
        (|$bb:ident| $($condition:tt)*) => {{
            LEVEL.set(false);
            let mut rig = rig! { |$bb, log| sequence { until($($condition)*), Work("next", 99)(log) } };
            rig.tick(0);
            assert_eq!(rig.ticks([1]), [""]);
            LEVEL.set(true);
            assert_ne!(rig.ticks([1]), [""], "{}", stringify!($($condition)*));
        }};
    }
    polled!(|bb| !bb.a && read(1_u8 as usize));
    polled!(|bb| !bb.a && LEVEL.with(|level| level.get()));
    polled!(|bb| !bb.a && first(read));
    polled!(|bb| !bb.a && {
        let level = &LEVEL;
        level.get()
    });
    polled!(|bb| let 0 = bb.n && let Some(level) = Some(&LEVEL) && level.get());
    polled!(|bb| !bb.a && if let Some(level) = Some(&LEVEL) { level.get() } else { bb.b });
    polled!(|bb| !bb.a
        && match Some(&LEVEL) {
            Some(level) if level.get() => true,
            _ => bb.b,
        });
    polled!(|bb| !bb.a
        && match Some(&LEVEL) {
            Some(level) => level.get(),
            None => bb.b,
        });
    polled!(|bb| !bb.a && {
        let mut any = 0;
        for level in [&LEVEL; 2] {
            any += u8::from(level.get());
        }
        any > 0
    });
}

#[test]
fn a_call_that_is_given_a_key_under_another_name_is_not_polled() {
    let mut rig = rig! { |bb, log|
        race {
            until({ let copy = bb.a; counted(copy) }),
            until([bb.a, bb.b].into_iter().any(|each| counted(each) && each)),
            until(matches!(bb.n, n if counted(n) > 5)),
            until(let n @ ..9 = bb.n && counted(n) > 5),
            until(match bb.n { 9 => true, n => counted(n) > 5 }),
        }
    };
    rig.tick(0);
    looks();
    rig.ticks([1, 1]);
    assert_eq!(looks(), 0);
}

#[test]
fn a_write_in_brackets_after_a_block_wakes_a_condition() {
    let mut rig = rig! { |bb, log|
        parallel {
            sequence { until(bb.n == 1 && bb.target.is_some()), Work("woken", 99)(log) },
            {
                if bb.a { bb.b = true; }
                [bb.n] = [1];
                if bb.a { bb.b = true; }
                (bb.target).replace(2);
            },
        }
    };
    assert_eq!(rig.tick(0), "");
    assert_ne!(rig.tick(1), "");
}

#[test]
fn a_polled_until_is_asked_once_in_a_tick() {
    use std::sync::mpsc::{Receiver, channel};
    tree! { struct Listener(post: &Receiver<()>) { until(post.try_recv().is_ok()) } }
    let (mut listener, (sender, post)) = (Listener::new(), channel());
    for _ in 0..3 {
        assert_eq!(listener.tick(Duration::from_millis(10), &post), Status::Running);
    }
    sender.send(()).unwrap();
    assert_eq!(listener.tick(Duration::from_millis(10), &post), Status::Success);
}
