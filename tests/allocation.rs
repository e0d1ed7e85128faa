//! Nothing allocates: not building, ticking, aborting or tracing a tree, nor using its board.

use bt_core::prelude::*;
use std::hint::black_box;

#[derive(Blackboard, Clone, Default)]
struct Memory {
    target: Option<u8>,
    inbox: Inbox<u8, 2>,
    reply: Reply<u8>,
    timer: Timer,
}

/// Takes two calls to abort, and counts them.
#[derive(Clone, Default)]
struct Brake(bool);

#[task]
impl Brake {
    fn start(&mut self, reply: &mut Reply<u8>) -> Status {
        reply.open();
        Status::Running
    }

    fn abort(&mut self, aborts: &mut u32) -> Poll<()> {
        *aborts += 1;
        if std::mem::replace(&mut self.0, true) { Poll::Ready(()) } else { Poll::Pending }
    }
}

tree! { struct Halt(bb: &mut Board<Memory>, aborts: &mut u32) { #[time_limit(50ms)] Brake(&mut bb.reply, aborts) } }

tree! {
    #[derive(Clone)]
    struct Agent(bb: &mut Board<Memory>, aborts: &mut u32) {
        #[keep(laps: u32 = 0)]
        #[service(bb.target = (cx.rng.below(4) as u8).checked_sub(1), every = 70ms, deviation = 30ms)]
        #[forever]
        selector {
            #[on(message = bb.inbox, abort = both)] #[cooldown(20ms, key = bb.timer)] laps += u32::from(message),
            #[when(let Some(target) = bb.target, abort = both, notify = value)]
            match target {
                0 => simple_parallel { Halt(bb, aborts), #[chance(0.5)] bb.inbox.push(1) },
                1 => #[retry(2)] random { #[weight(2)] Halt(bb, aborts), #[cooldown(30ms)] false },
                _ => utility { #[score(laps)] race { wait(20ms), idle }, #[score(9)] shuffle { true, Halt(bb, aborts) } },
            },
            #[local(goal: u8 = 2)] parallel { until(bb.target == Some(goal)), #[repeat] #[invert] Halt(bb, aborts) },
        }
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn building_ticking_and_aborting_allocate_nothing() {
    let (mut aborts, mut events, dt) = (0, 0, Duration::from_millis(10));
    let allocations = allocation_counter::measure(|| {
        for seed in 0..20 {
            let (mut agent, mut bb, mut watcher) = (Agent::seeded(seed), Board::<Memory>::default(), Watcher::new());
            for frame in 0..200 {
                agent.tick(dt, &mut bb, &mut aborts);
                agent.tick_traced(&mut |_| events += 1, dt, &mut bb, &mut aborts);
                black_box((watcher.changes(&bb), agent.is_due(agent.now(), &bb), agent.clone(), bb.clone()));
                match frame % 50 {
                    10 => _ = bb.get_mut(Memory::INBOX).push(2),
                    20 => _ = agent.stop(&mut bb, &mut aborts),
                    30 => agent.stop_now(&mut bb, &mut aborts),
                    40 => agent.reset(&mut bb, &mut aborts),
                    _ => {}
                }
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(aborts > 1000 && events > 1000, "{aborts} aborts and {events} events");
}
