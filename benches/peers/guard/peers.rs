//! The guard, in the other crates.

pub mod with_bhv {
    use crate::bhv_nodes::{self, every, forever, reactive, selector, sequence, wait, work};
    use crate::guard::Rules;
    use crate::harness::{Contender, each::Actor};
    use bhv::{Bhv, BhvExt, action, cond};

    type Cx = Actor<Rules>;

    fn walk(ticks: u8) -> impl Bhv<Context = Cx> {
        work(move |_| ticks, |a: &mut Cx| a.body.steps += 1)
    }

    fn tree() -> impl Bhv<Context = Cx> {
        let shoot = |a: &mut Cx| {
            a.bb.ammo -= 1;
            a.body.shots += 1;
        };
        let branches = reactive![
            sequence![walk(40), wait(50), action(|a: &mut Cx| a.bb.health = 100)].run_if(|a| a.bb.health < 20),
            selector![
                sequence![cond(|a: &Cx| a.bb.ammo == 0), wait(30), action(|a: &mut Cx| a.bb.ammo = 6)],
                sequence![walk(10), action(shoot), wait(15)],
            ]
            .run_if(|a| a.bb.target),
            sequence![walk(30), wait(50), action(|a: &mut Cx| a.bb.last_seen = false)].run_if(|a| a.bb.last_seen),
            sequence![walk(50), wait(100)],
        ];
        every(10, |a: &mut Cx| a.bb.sense(&mut a.body), forever(branches))
    }

    pub fn contender() -> Contender {
        bhv_nodes::contender(tree)
    }
}

pub mod with_bonsai {
    use crate::bonsai_nodes::{self, Reply, SUCCESS, check, count, enter, select, steps};
    use crate::guard::{Rules, game::Branch};
    use crate::harness::{Contender, each::Actor};
    use bonsai_bt::{BT, Wait};

    #[derive(Clone, Copy)]
    enum Act {
        Enter(Branch),
        Walk(u8),
        Heal,
        IsEmpty,
        Reload,
        Shoot,
        Forget,
    }

    #[derive(Default)]
    struct Notes {
        branch: Option<Branch>,
        blind: u8,
        walk: u8,
    }

    fn tree() -> BT<Act, ()> {
        use Act::*;
        select(vec![
            steps![Enter(Branch::Flee), Walk(40), Wait(50.0), Heal],
            steps![Enter(Branch::Fight), IsEmpty, Wait(30.0), Reload],
            steps![Enter(Branch::Fight), Walk(10), Shoot, Wait(15.0)],
            steps![Enter(Branch::Search), Walk(30), Wait(50.0), Forget],
            steps![Enter(Branch::Patrol), Walk(50), Wait(100.0)],
        ])
    }

    fn interrupt(Actor { bb, body, extra }: &mut Actor<Rules, Notes>, _: &()) -> bool {
        if extra.blind == 0 {
            extra.blind = 10;
            bb.sense(body);
        }
        extra.blind -= 1;
        extra.branch != Some(bb.branch())
    }

    fn act(act: &Act, entered: bool, Actor { bb, body, extra }: &mut Actor<Rules, Notes>, _: &()) -> Reply {
        match *act {
            Act::Enter(branch) => return enter(branch, bb.branch(), &mut extra.branch),
            Act::Walk(ticks) => {
                body.steps += 1;
                return count(ticks, entered, &mut extra.walk);
            }
            Act::IsEmpty => return check(bb.ammo == 0),
            Act::Heal => bb.health = 100,
            Act::Reload => bb.ammo = 6,
            Act::Forget => bb.last_seen = false,
            Act::Shoot => {
                bb.ammo -= 1;
                body.shots += 1;
            }
        }
        SUCCESS
    }

    pub fn contender() -> Contender {
        bonsai_nodes::contender(tree, interrupt, act)
    }
}
