//! The soldier in `bhv`.

use super::game::{Rules, fire};
use super::hand::{Cooldown, Timers};
use crate::bhv_nodes::{self, decorate, forever, reactive, selector, sequence, wait, work};
use crate::harness::{Contender, each::Actor};
use bhv::{Bhv, BhvExt, Status, action, async_action, cond};

/// A cooldown starts when its branch is aborted, but `reset` cannot reach the timers. So each branch that can follow
/// one begins by releasing it.
type Cx = Actor<Rules, Timers>;

trait Node: Bhv<Context = Cx> + 'static {}
impl<B: Bhv<Context = Cx> + 'static> Node for B {}

fn walk(ticks: u8) -> impl Node {
    let step = |a: &mut Cx| {
        a.extra.release();
        a.body.steps += 1;
    };
    work(move |_| ticks, step)
}

fn shout() -> impl Node {
    action(|a: &mut Cx| a.body.shouts += 1)
}

fn claim(cooldown: Cooldown) -> impl Node {
    async_action(move |a: &mut Cx| if a.extra.claim(cooldown) { Status::Success } else { Status::Failure })
}

fn repeat(rounds: u8, child: impl Node) -> impl Node {
    decorate(child, move |child, done: &mut u8, a| {
        while *done < rounds {
            if child.update(a) == Status::Running {
                return Status::Running;
            }
            *done += 1;
        }
        *done = 0;
        Status::Success
    })
}

struct Parallel<M, B>(M, B);

impl<M: Node, B: Node> Bhv for Parallel<M, B> {
    type Context = Cx;

    fn update(&mut self, a: &mut Cx) -> Status {
        let status = self.0.update(a);
        match status {
            Status::Running => while self.1.update(a) == Status::Success {},
            _ => self.1.reset(status),
        }
        status
    }

    fn reset(&mut self, status: Status) {
        self.1.reset(status);
        self.0.reset(status);
    }
}

fn recover() -> impl Node {
    selector![
        sequence![
            cond(|a: &Cx| a.bb.medkits > 0),
            walk(20),
            wait(50),
            action(|a: &mut Cx| (a.bb.medkits, a.bb.health) = (a.bb.medkits - 1, 100)),
        ],
        sequence![shout(), walk(60), wait(100), action(|a: &mut Cx| (a.bb.medkits, a.bb.health) = (2, 100))],
    ]
}

fn reload() -> impl Node {
    selector![
        sequence![
            cond(|a: &Cx| a.bb.ammo == 0 && a.bb.magazines > 0),
            walk(8),
            wait(40),
            action(|a: &mut Cx| (a.bb.magazines, a.bb.ammo) = (a.bb.magazines - 1, 8)),
        ],
        sequence![cond(|a: &Cx| a.bb.ammo == 0), shout(), walk(40), wait(25), action(|a: &mut Cx| a.bb.magazines = 3)],
    ]
}

fn fight() -> impl Node {
    let cover = sequence![
        cond(|a: &Cx| a.bb.ammo > 0),
        wait(8),
        action(|a: &mut Cx| fire(&mut a.bb.ammo, &mut a.body)),
        wait(5),
    ];
    let branches = reactive![
        sequence![walk(4), action(|a: &mut Cx| a.body.blows += 1), wait(20)].run_if(|a| a.bb.range < 3),
        selector![
            reload(),
            sequence![
                cond(|a: &Cx| a.bb.range > 12),
                claim(Cooldown::Grenade),
                shout(),
                wait(25),
                action(|a: &mut Cx| a.body.grenades += 1),
                wait(15),
            ],
            Parallel(sequence![walk(25), wait(25)], cover),
        ],
    ];
    decorate(branches, |branches, (), a: &mut Cx| {
        a.extra.track(&mut a.bb, &mut a.body);
        branches.update(a)
    })
}

fn search() -> impl Node {
    sequence![
        action(|a: &mut Cx| a.extra.challenge(&mut a.body)),
        walk(30),
        repeat(3, sequence![walk(6), wait(20)]),
        action(|a: &mut Cx| a.bb.noise = false),
    ]
}

fn routine() -> impl Node {
    selector![
        sequence![cond(|a: &Cx| a.bb.fatigue > 30), walk(35), wait(200), action(|a: &mut Cx| a.bb.fatigue = 0)],
        sequence![claim(Cooldown::Report), shout(), wait(50)],
        sequence![walk(50), wait(100), walk(50), wait(50)],
    ]
}

fn tree() -> impl Node {
    let branches = reactive![
        sequence![shout(), walk(12), wait(30), action(|a: &mut Cx| a.bb.danger = false)].run_if(|a| a.bb.danger),
        recover().run_if(|a| a.bb.health < 30),
        fight().run_if(|a| a.bb.enemy),
        search().run_if(|a| a.bb.noise),
        routine(),
    ];
    decorate(forever(branches), |branches, (), a: &mut Cx| {
        a.extra.begin(&mut a.bb, &mut a.body);
        branches.update(a)
    })
}

pub fn contender() -> Contender {
    bhv_nodes::contender(tree)
}
