//! Trees that have every kind of node between them. The fixtures are saves of these, so their shapes must stay.

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

pub type Log = Vec<String>;

macro_rules! state {
    ($($item:item)*) => { $(#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)] $item)* };
}

state! {
    #[derive(Copy)]
    pub enum Mood { #[default] Calm, Angry(u8), Bored }

    #[derive(Blackboard)]
    pub struct Memory {
        pub enemy: Option<u8>,
        pub health: u8,
        pub mood: Mood,
        pub bell: u8,
        pub inbox: Inbox<u8, 3>,
        pub arrived: Reply<bool>,
        pub ticket: Option<Ticket>,
    }

    #[derive(Blackboard)]
    pub struct Squad { pub alarm: bool, pub grenade: Timer }

    pub struct Work<const KIND: u8>(u8);
    pub struct Brake(u8);
    pub struct Listen(u8);
    pub struct Travel;
    pub struct Scan(u8);
    pub struct Patience(u8);
    pub struct Rotate(u8);
}

#[task]
impl<const KIND: u8> Work<KIND> {
    fn tick(&mut self, log: &mut Log) -> Status {
        self.0 += 1;
        log.push(format!("work {KIND} {}", self.0));
        if self.0 > KIND % 3 { (KIND != 4).into() } else { Status::Running }
    }
}

/// Takes three ticks to abort.
#[task]
impl Brake {
    fn tick(&mut self) -> Status {
        Status::Running
    }

    fn abort(&mut self, log: &mut Log) -> Poll<()> {
        self.0 += 1;
        log.push(format!("brake {}", self.0));
        if self.0 < 3 { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// Logs each time that it is woken, so that a missed or needless wake shows.
#[task]
impl Listen {
    fn tick(&mut self, bell: &u8, log: &mut Log) -> Progress {
        self.0 += 1;
        log.push(format!("listen {bell}"));
        match self.0 {
            6.. => Progress::Success,
            2 | 4 => Progress::SleepFor(Duration::from_millis(350)),
            _ => Progress::Sleep,
        }
    }
}

#[task]
impl Travel {
    fn start(&mut self, arrived: &mut Reply<bool>, ticket: &mut Option<Ticket>) {
        *ticket = Some(arrived.open());
    }

    fn tick(&mut self, arrived: &mut Reply<bool>) -> Progress {
        arrived.take().map_or(Progress::Sleep, |ok| Status::from(ok).into())
    }
}

#[service]
impl Scan {
    fn tick(&mut self, dt: Duration, log: &mut Log) {
        self.0 = self.0.wrapping_add(1);
        log.push(format!("scan {} {dt:?}", self.0));
    }
}

#[decorator]
impl Patience {
    fn tick(&mut self) -> Status {
        self.0 += 1;
        if self.0 > 4 { Status::Success } else { Status::Running }
    }
}

#[composite]
impl Rotate {
    fn next(&mut self, turn: Turn) -> Next {
        self.0 += 1;
        if self.0 > 5 { Next::Success } else { Next::Child(usize::from(self.0 / 2) % turn.children) }
    }
}

tree! {
    #[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Sentry(bb: &mut Board<Memory>, squad: &mut Board<Squad>, log: &mut Log) {
        #[keep(last: Option<u8> = None)]
        #[service(Scan(cx.dt, log), every = 300ms, deviation = 100ms)]
        #[forever]
        selector {
            #[when(bb.health > 8, abort = both)]
            #[time_limit(400ms)]
            Brake(log),

            #[on(noise = bb.inbox, abort = lower_priority)]
            #[local(spot: Option<u8> = (noise > 4).then_some(noise))]
            sequence { wait(200ms), log.push(format!("{noise} {spot:?} {last:?}")), last = spot },

            #[when(let Some(enemy) = bb.enemy, abort = both, notify = value)]
            simple_parallel {
                sequence { Travel(&mut bb.arrived, &mut bb.ticket), log.push(format!("reached {enemy}")) },
                #[cooldown(500ms, key = squad.grenade)]
                Work::<1>(log),
            },

            #[when(squad.alarm, abort = both)]
            #[cooldown(700ms)]
            Fight(bb, log),

            #[carry_on]
            Listen(&bb.bell, log),
        }
    }
}

tree! {
    pub struct Fight(bb: &mut Board<Memory>, log: &mut Log) {
        #[keep(blows: u8 = 0)]
        #[service(log.push(format!("blows {blows}")), every = 250ms)]
        race {
            #[repeat(3)]
            sequence { blows = blows.wrapping_add(1), #[cooldown(50ms)] wait(200ms) },
            Brake(log),
            until(bb.health == 0),
        }
    }
}

tree! {
    #[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Villager(bb: &mut Board<Memory>, squad: &mut Board<Squad>, log: &mut Log) {
        match bb.mood {
            Mood::Calm => random {
                #[weight(2)]
                shuffle { Work::<1>(log), wait(200ms, deviation = 100ms), #[chance(0.7)] Work::<2>(log) },
                #[retry(bb.health)]
                Work::<4>(log),
                Rotate { Work::<0>(log), #[decorator(Patience())] Brake(log), Fight(bb, log) },
            },
            Mood::Angry(by) => utility {
                #[score(by)]
                #[invert]
                parallel(need = 2) { Fight(bb, log), Work::<2>(log), #[force_failure] wait(300ms), Brake(log) },
                #[score(4)]
                #[force_success]
                simple_parallel(finish = delayed) { wait(300ms), sequence { Work::<2>(log), wait(100ms) } },
            },
            // The second lane writes what the first, which has had its turn, sleeps on.
            Mood::Bored => race {
                Listen(&bb.bell, log),
                #[repeat_while(!squad.alarm)]
                sequence { wait(300ms), bb.bell = bb.bell.wrapping_add(1) },
                #[scope]
                #[time_limit(Duration::MAX)]
                selector { #[when(bb.health > 5, abort = both)] idle, wait(Duration::MAX) },
            },
        }
    }
}

tree! {
    /// More types of state than one enum has room for, around a tree that is a parameter.
    #[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Shift<Job>(bb: &mut Board<Memory>, squad: &mut Board<Squad>, log: &mut Log) {
        sequence {
            Work::<1>(log), Work::<2>(log), Work::<5>(log), Work::<7>(log), Work::<8>(log),
            #[force_success] #[time_limit(1s)] Job(bb, log),
            Work::<10>(log), Work::<11>(log), wait(100ms), Work::<13>(log), Work::<14>(log),
        }
    }
}

tree! {
    #[clock(u32)]
    #[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Beacon(bb: &mut Board<Memory>, squad: &mut Board<Squad>, log: &mut Log) {
        #[service(log.push(format!("beat {}", cx.dt)), every = 700)]
        selector {
            #[cooldown(900, abort = lower_priority)]
            wait(200),
            #[when(bb.health < 5, abort = self)]
            #[time_limit(500)]
            Brake(log),
            wait(400),
        }
    }
}
