//! A tree with most kinds of node, once for each clock. It tells no story: it is there to be linked and compared.

use crate::game::Rng;
use crate::{FRAME_MS, Game, SEED};
use bt_core::{Clock, prelude::*};
use core::convert::identity;

#[derive(Blackboard, Default)]
struct Senses<K: Clock> {
    mood: u8,
    enemy: Option<u8>,
    goal: Option<u8>,
    alarm: bool,
    noises: Inbox<u8, 3>,
    door: Reply<bool>,
    shout: Timer<K>,
}

/// A hash of everything that a tree did, in order.
#[derive(Default)]
struct Diary(u32);

impl Diary {
    fn note(&mut self, deed: u8) {
        self.0 = self.0.rotate_left(5).wrapping_mul(0x0100_0193) ^ u32::from(deed);
    }
}

/// Works for some ticks, and takes as many as are left to wind down.
struct Work(u8);

#[task]
impl Work {
    fn tick(&mut self, diary: &mut Diary) -> Status {
        diary.note(self.0);
        if self.count_down() { Status::Success } else { Status::Running }
    }

    fn abort(&mut self) -> Poll<()> {
        if self.count_down() { Poll::Ready(()) } else { Poll::Pending }
    }

    fn finish(&mut self, outcome: Outcome, diary: &mut Diary) {
        diary.note(outcome as u8);
    }
}

impl Work {
    fn count_down(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 == 0
    }
}

/// Sleeps until the world answers.
#[derive(Default)]
struct Knock;

#[task]
impl Knock {
    fn start(&mut self, door: &mut Reply<bool>, ticket: &mut Option<Ticket>) {
        *ticket = Some(door.open());
    }

    fn tick<K>(&mut self, door: &mut Reply<bool>) -> Progress<K> {
        door.take().map_or(Progress::Sleep, |opened| Status::from(opened).into())
    }
}

#[derive(Default)]
struct Lamp;

#[service]
impl Lamp {
    fn enter(&mut self, diary: &mut Diary) {
        diary.note(20);
    }

    fn exit(&mut self, diary: &mut Diary) {
        diary.note(21);
    }
}

struct Below(u8);

#[decorator]
impl Below {
    fn check(&self, level: u8) -> bool {
        level < self.0
    }
}

/// A sequence from the last child to the first.
#[derive(Default)]
struct Backwards;

#[composite]
impl Backwards {
    fn next(&mut self, turn: Turn) -> Next {
        match turn.last {
            None => Next::Child(turn.children - 1),
            Some((child @ 1.., true)) => Next::Child(child - 1),
            Some((_, succeeded)) => succeeded.into(),
        }
    }
}

/// Declares the trees in a module, with `$ms` to turn milliseconds into the clock's unit.
macro_rules! trees {
    ($module:ident, $clock:ident, $ms:ident) => {
        mod $module {
            use super::*;

            tree! {
                #[clock($clock)]
                pub struct Approach(goal: &mut Key<Option<u8>>, diary: &mut Diary) {
                    #[when(let Some(steps) = *goal, abort = both, notify = value)]
                    sequence { Work(steps)(diary), *goal = None }
                }
            }

            tree! {
                #[clock($clock)]
                pub struct Animal(bb: &mut Board<Senses<$clock>>, diary: &mut Diary, ticket: &mut Option<Ticket>) {
                    #[keep(laps: u8 = 0)]
                    #[service(laps = laps.wrapping_add(1), every = $ms(300), deviation = $ms(100))]
                    #[forever]
                    selector {
                        #[on(noise = bb.noises, abort = lower_priority)]
                        diary.note(noise),

                        #[when(bb.alarm, abort = both)]
                        #[cooldown($ms(2000), key = bb.shout)]
                        #[time_limit($ms(400))]
                        #[service(Lamp(diary), every = $ms(100))]
                        race { Knock(&mut bb.door, ticket), until(bb.mood == 0), idle },

                        #[when(let Some(enemy) = bb.enemy, abort = both, notify = value)]
                        #[local(plan: u8 = enemy ^ laps)]
                        simple_parallel(finish = delayed) {
                            #[repeat(enemy)] Work(3)(diary),
                            #[cooldown($ms(60))] diary.note(plan),
                        },

                        Approach(&mut bb.goal, diary),

                        #[decorator(Below(4)(bb.mood), abort = both)]
                        match bb.mood {
                            0 => random { #[weight(laps)] Work(2)(diary), #[chance(0.5)] diary.note(30) },
                            1 => utility { #[score(laps)] Work(4)(diary), #[score(99.5)] diary.note(31) },
                            2 => shuffle { diary.note(32), Work(1)(diary), wait($ms(80), deviation = $ms(40)) },
                            _ => Backwards() { diary.note(33), #[force_success] #[retry(2)] false },
                        },

                        parallel(need = 2) {
                            #[repeat_while(bb.mood == 4)] wait($ms(100)),
                            #[invert] #[force_failure] Work(5)(diary),
                            #[scope] wait($ms(500)),
                        },
                    }
                }
            }
        }
    };
}

trees!(integer, u32, identity);
trees!(duration, Duration, millis);

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

/// What surrounds one tree.
struct Pen<K: Clock> {
    bb: Board<Senses<K>>,
    diary: Diary,
    ticket: Option<Ticket>,
    rng: Rng,
}

impl<K: Clock> Pen<K> {
    fn new() -> Self {
        Self { bb: Board::default(), diary: Diary::default(), ticket: None, rng: Rng::new(SEED) }
    }

    /// Now and then writes a key. True if the tree is to be reset.
    fn stir(&mut self) -> bool {
        let value = self.rng.below(6) as u8;
        match (self.rng.below(128), self.ticket) {
            (0..4, _) => _ = self.bb.set(Senses::MOOD, value),
            (4..6, _) => _ = self.bb.set(Senses::ENEMY, (value > 3).then_some(value)),
            (6, _) => _ = self.bb.set(Senses::GOAL, Some(value)),
            (7..9, _) => _ = self.bb.set(Senses::ALARM, value > 3),
            (9, _) => _ = self.bb.get_mut(Senses::NOISES).push(value),
            (10..16, Some(ticket)) => _ = self.bb.get_mut(Senses::DOOR).finish(ticket, value > 2),
            (16, _) => return value == 0,
            _ => {}
        }
        false
    }
}

/// Two animals, one on each clock. The counters are their diaries.
pub struct Zoo {
    integer: (integer::Animal, Pen<u32>),
    duration: (duration::Animal, Pen<Duration>),
}

impl Game for Zoo {
    const BRAIN_BYTES: usize =
        size_of::<(integer::Animal, duration::Animal, Board<Senses<u32>>, Board<Senses<Duration>>)>();

    fn new() -> Self {
        Self { integer: (integer::Animal::seeded(1), Pen::new()), duration: (duration::Animal::seeded(2), Pen::new()) }
    }

    fn frame(&mut self) {
        let (tree, pen) = &mut self.integer;
        if pen.stir() {
            tree.reset(&mut pen.bb, &mut pen.diary, &mut pen.ticket);
        }
        tree.tick(FRAME_MS, &mut pen.bb, &mut pen.diary, &mut pen.ticket);

        let (tree, pen) = &mut self.duration;
        if pen.stir() {
            tree.reset(&mut pen.bb, &mut pen.diary, &mut pen.ticket);
        }
        tree.tick(millis(FRAME_MS), &mut pen.bb, &mut pen.diary, &mut pen.ticket);
    }

    fn counters(&self) -> [u32; 2] {
        [self.integer.1.diary.0, self.duration.1.diary.0]
    }
}
