//! The trees that are played. Each crowds some kinds of node under and above observers.

use crate::actors::*;
use bt_core::prelude::*;

tree! {
    pub struct Observers(bb: &mut Board<Keys>, w: &mut World<'_>) {
        #[forever]
        selector {
            #[when(bb.a, abort = both)]
            #[service(Watch(w), every = 30ms)]
            selector {
                #[when(bb.b, abort = lower_priority)] #[cooldown(40ms)] Slow(w),
                #[decorator(Is(bb.c), abort = both)] sequence { Writer(w, &mut bb.a, 0), bb.c = w.flip(2), wait(20ms) },
                #[when(bb.n == 1, abort = both)] #[Wrap(w)] Sleeper(w, bb.n),
            },
            sequence {
                selector { #[when(bb.b, abort = both)] #[when(!bb.c, abort = self)] Busy(w), w.act() },
                #[when(!bb.b, abort = self)] sequence { bb.b = w.flip(1), Slow(w) },
                #[invert] wait(30ms),
            },
            #[scope] selector { #[when(bb.c, abort = both)] until(bb.n == 2), #[force_failure] wait(50ms) },
            #[when(w.flags[3], abort = both)] sequence { w.flip(3), Busy(w) },
            idle,
        }
    }
}

tree! {
    pub struct Lanes(bb: &mut Board<Keys>, w: &mut World<'_>) {
        selector {
            #[when(bb.a, abort = both)]
            parallel(need = bb.n) {
                #[when(!bb.b, abort = self)] Sleeper(w, bb.n),
                sequence { wait(20ms), bb.b = w.flip(1), Writer(w, &mut bb.a, 0) },
                race { Slow(w), until(bb.c), #[service(bb.n = u8::from(w.act()), every = 20ms)] idle },
            },
            #[when(!bb.c, abort = self)]
            simple_parallel(finish = delayed) {
                selector { #[when(bb.b, abort = both)] Slow(w), Writer(w, &mut bb.c, 2) },
                #[Wrap(w)] sequence { bb.b = w.flip(1), wait(20ms) },
            },
            simple_parallel {
                #[time_limit(90ms)] until(bb.n == 3),
                parallel { #[when(bb.c, abort = self)] Slow(w), sequence { wait(30ms), bb.a = w.flip(0) } },
            },
        }
    }
}

tree! {
    pub struct Choices(bb: &mut Board<Keys>, w: &mut World<'_>) {
        #[keep(laps: u8 = 0)]
        #[forever]
        match bb.pick {
            Some(0) => random {
                #[weight(bb.n)] #[when(bb.a, abort = self)] Slow(w),
                #[chance(0.5)] Sleeper(w, bb.n),
                sequence { laps = laps.wrapping_add(1), wait(30ms, deviation = 20ms), bb.pick = None },
            },
            Some(pick) if bb.b => #[when(!bb.c, abort = self)] shuffle { Writer(w, &mut bb.c, 2), Sleeper(w, pick), bb.b = w.flip(1) },
            Some(_) => #[local(odd: bool = laps % 2 == 1)] utility {
                #[score(bb.n)] #[Whim(w)] Slow(w),
                #[score(1.5)] selector { #[when(bb.a != odd, abort = both)] Busy(w), #[invert] wait(40ms) },
            },
            None => #[when(!bb.a, abort = self)] Roam(w) {
                bb.a = w.flip(0),
                #[service(Watch(w), every = 10ms, on_entry)] Slow(w),
                random(on_failure = fail) { wait(40ms), bb.pick = Some(bb.n) },
            },
        }
    }
}

tree! {
    pub struct Values(bb: &mut Board<Keys>, w: &mut World<'_>) {
        selector {
            #[when(!bb.c, abort = self)]
            #[on(message = bb.inbox && message > 0, abort = both)]
            sequence { bb.n = message, bb.c = w.flip(2), Slow(w) },

            #[when(let Some(pick) = bb.pick, abort = both, notify = value)]
            selector {
                #[when(pick == bb.n, abort = both)] sequence { bb.pick = Some((pick + 1) % 3), Busy(w) },
                #[when(bb.a, abort = self)] #[carry_on] Sleeper(w, pick),
            },

            #[when(bb.n > 1, abort = lower_priority, notify = value)]
            #[invert] sequence { w.act(), bb.inbox.push(bb.n % 2), wait(20ms) },

            parallel {
                #[retry] #[on(0 = bb.inbox, abort = self)] Slow(w),
                #[when(bb.n < 3, abort = self, notify = value)] sequence { bb.n = u8::from(w.act()), idle },
            },
        }
    }
}

tree! {
    pub struct Timers(bb: &mut Board<Keys>, w: &mut World<'_>) {
        #[service(bb.a = w.flip(0), every = 120ms, deviation = 40ms)]
        #[forever]
        selector {
            #[cooldown(90ms, abort = lower_priority)] #[when(bb.b, abort = self)] #[retry(2)] Busy(w),
            #[when(bb.a, abort = both)] #[cooldown(50ms, key = bb.timer, abort = both)]
            #[time_limit(40ms)] #[repeat] #[Wrap(w)] Slow(w),
            #[when(bb.c, abort = both)] #[cooldown(60ms, after = success)]
            #[service(Watch(w), every = 20ms, restart_timer)] #[repeat(bb.n)] Sleeper(w, bb.n),
            #[repeat_while(!bb.b)] #[force_success] #[time_limit(30ms, deviation = 20ms)] sequence { bb.b = w.flip(1), idle },
        }
    }
}

tree! {
    struct Toggle(key: &mut Key<bool>, w: &mut World<'_>, #[fixed] flag: usize) {
        selector {
            #[when(*key, abort = both)] #[cooldown(30ms)] sequence { Slow(w), *key = w.flip(flag), wait(10ms) },
            #[when(!*key, abort = self)] #[invert] Writer(w, key, flag),
        }
    }
}

tree! {
    struct Await(key: &Key<u8>, w: &mut World<'_>) { #[when(*key > 0, abort = both, notify = value)] Sleeper(w, *key) }
}

tree! {
    struct AwaitCount(bb: &mut Board<Keys>, w: &mut World<'_>) { Await(&bb.n, w) }
}

tree! {
    struct Guarded<Inner>(bb: &mut Board<Keys>, w: &mut World<'_>) { #[when(bb.c, abort = both)] Inner(bb, w) }
}

tree! {
    pub struct Calls(bb: &mut Board<Keys>, w: &mut World<'_>) {
        selector {
            Guarded::<AwaitCount>(bb, w),
            #[when(bb.a, abort = both)] Toggle(&mut bb.b, w, 1),
            #[when(!bb.c, abort = self)] race { Toggle(&mut bb.a, w, 0), Await(&bb.n, w), Toggle(&mut bb.b, w, 1) },
            until(bb.n == 3),
        }
    }
}
