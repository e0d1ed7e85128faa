//! The soldier in `bonsai-bt`.

use super::game::{Branch, Memory, Rules, fire};
use super::hand::{Cooldown, Timers};
use crate::bonsai_nodes::{self, Reply, SUCCESS, check, count, enter, select, steps};
use crate::harness::{Contender, each::Actor};
use bonsai_bt::{Action, BT, Behavior, RUNNING, Select, Wait, WaitForever, While};

#[derive(Clone, Copy)]
enum Act {
    Enter(Branch),
    InMelee,
    Walk(u8),
    Is(fn(&Memory) -> bool),
    Set(fn(&mut Memory)),
    Claim(Cooldown),
    Challenge,
    Shout,
    Strike,
    Throw,
    AwaitAmmo,
    Fire,
}

use Act::*;

/// A cooldown starts when its branch is aborted, but nothing reports an abort. So each branch that can follow one
/// begins by releasing it.
#[derive(Default)]
struct Notes {
    timers: Timers,
    branch: Option<Branch>,
    in_melee: bool,
    walk: u8,
}

fn recover() -> Behavior<Act> {
    Select(vec![
        steps![
            Is(|bb| bb.medkits > 0),
            Walk(20),
            Wait(50.0),
            Set(|bb| (bb.medkits, bb.health) = (bb.medkits - 1, 100))
        ],
        steps![Shout, Walk(60), Wait(100.0), Set(|bb| (bb.medkits, bb.health) = (2, 100))],
    ])
}

fn fight() -> Behavior<Act> {
    let load = Set(|bb| (bb.magazines, bb.ammo) = (bb.magazines - 1, 8));
    let cover = While(Box::new(WaitForever), vec![Action(AwaitAmmo), Wait(8.0), Action(Fire), Wait(5.0)]);
    Select(vec![
        steps![InMelee, Walk(4), Strike, Wait(20.0)],
        steps![Is(|bb| bb.ammo == 0 && bb.magazines > 0), Walk(8), Wait(40.0), load],
        steps![Is(|bb| bb.ammo == 0), Shout, Walk(40), Wait(25.0), Set(|bb| bb.magazines = 3)],
        steps![Is(|bb| bb.range > 12), Claim(Cooldown::Grenade), Shout, Wait(25.0), Throw, Wait(15.0)],
        Behavior::Race(vec![steps![Walk(25), Wait(25.0)], cover]),
    ])
}

fn search() -> Behavior<Act> {
    let (sweep, listen) = (Walk(6), || Wait(20.0));
    steps![
        Enter(Branch::Search),
        Challenge,
        Walk(30),
        sweep,
        listen(),
        sweep,
        listen(),
        sweep,
        listen(),
        Set(|bb| bb.noise = false)
    ]
}

fn routine() -> Behavior<Act> {
    Select(vec![
        steps![Is(|bb| bb.fatigue > 30), Walk(35), Wait(200.0), Set(|bb| bb.fatigue = 0)],
        steps![Claim(Cooldown::Report), Shout, Wait(50.0)],
        steps![Walk(50), Wait(100.0), Walk(50), Wait(50.0)],
    ])
}

fn tree() -> BT<Act, ()> {
    select(vec![
        steps![Enter(Branch::Dodge), Shout, Walk(12), Wait(30.0), Set(|bb| bb.danger = false)],
        steps![Enter(Branch::Recover), recover()],
        steps![Enter(Branch::Fight), fight()],
        search(),
        steps![Enter(Branch::Routine), routine()],
    ])
}

fn interrupt(Actor { bb, body, extra }: &mut Actor<Rules, Notes>, _: &()) -> bool {
    extra.timers.begin(bb, body);
    match bb.branch() {
        branch if extra.branch != Some(branch) => true,
        Branch::Fight => {
            extra.timers.track(bb, body);
            extra.in_melee != (bb.range < 3)
        }
        _ => false,
    }
}

fn act(act: &Act, entered: bool, Actor { bb, body, extra }: &mut Actor<Rules, Notes>, _: &()) -> Reply {
    match *act {
        Enter(branch) => return enter(branch, bb.branch(), &mut extra.branch),
        InMelee => {
            extra.timers.track(bb, body);
            extra.in_melee = bb.range < 3;
            return check(extra.in_melee);
        }
        Walk(ticks) => {
            extra.timers.release();
            body.steps += 1;
            return count(ticks, entered, &mut extra.walk);
        }
        Is(condition) => return check(condition(bb)),
        Claim(cooldown) => return check(extra.timers.claim(cooldown)),
        AwaitAmmo if bb.ammo == 0 => return RUNNING,
        AwaitAmmo => {}
        Set(write) => write(bb),
        Challenge => extra.timers.challenge(body),
        Shout => body.shouts += 1,
        Strike => body.blows += 1,
        Throw => body.grenades += 1,
        Fire => fire(&mut bb.ammo, body),
    }
    SUCCESS
}

pub fn contender() -> Contender {
    bonsai_nodes::contender(tree, interrupt, act)
}
