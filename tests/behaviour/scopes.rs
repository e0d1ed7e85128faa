//! Variables, context, and inherited and shared boards.

use crate::rig::*;

#[test]
fn a_local_is_made_on_each_entry() {
    let mut rig =
        rig! { |bb, log| #[local(sum: u8 = bb.n, step: u8 = sum + 1)] #[repeat(2)] { sum += step; log.say(sum) } };
    assert_eq!(rig.ticks([0; 2]), ["1", "2, Success"]);
    assert_eq!(rig.set(Memory::N, 2).ticks([0; 2]), ["5", "8, Success"]);
}

#[test]
fn a_kept_variable_lasts_across_runs_and_is_made_once() {
    let mut rig = rig! { |bb, log| #[keep(runs: u8 = counted(bb.n))] { runs += 1; log.say(runs) } };
    assert_eq!(rig.set(Memory::N, 5).ticks([0; 3]), ["6, Success", "7, Success", "8, Success"]);
    assert_eq!(looks(), 1);
}

#[test]
fn a_condition_on_a_variable_sees_its_changes() {
    let mut rig = rig! { |bb, log|
        #[local(left: u8 = 2)]
        #[when(left > 0, abort = self)]
        { left -= 1; log.say(left); Status::Running }
    };
    assert_eq!(rig.ticks([0; 3]), ["1", "0", "Failure"]);
}

#[test]
fn an_inner_variable_shadows_an_outer_one() {
    let mut rig = rig! { |bb, log| #[local(n: u8 = 1)] sequence { #[local(n: u8 = n + 1)] log.say(n), log.say(n) } };
    assert_eq!(rig.tick(0), "2, 1, Success");
}

#[test]
fn context_can_have_any_lifetimes_and_is_lent_for_one_tick() {
    struct Frame<'w, 's> {
        said: &'w mut String,
        word: &'s str,
    }
    tree! {
        struct Speaker(frame: &mut Frame<'_, '_>, marks: &[char], index: usize) {
            #[forever]
            sequence { frame.said.push_str(frame.word), frame.said.push(marks[index]) }
        }
    }
    let (mut speaker, mut said) = (Speaker::new(), String::new());
    for index in 0..2 {
        let word = index.to_string();
        speaker.tick(ms(0), &mut Frame { said: &mut said, word: &word }, &['?', '!'], index);
    }
    assert_eq!(said, "0?1!");
}

#[derive(Blackboard, Default)]
struct Pawn {
    health: u8,
}

#[derive(Blackboard, Default)]
struct Soldier {
    ammo: u8,
    #[blackboard(base)]
    pawn: Pawn,
}

#[derive(Blackboard, Default)]
struct Sniper {
    #[blackboard(base)]
    soldier: Soldier,
    zoom: u8,
}

tree! { struct Recover(bb: &mut Board<Pawn>) { #[when(bb.health == 1, abort = both)] bb.health = 100 } }

#[test]
fn a_bases_tree_runs_on_an_heirs_board() {
    tree! { struct Await(bb: &Board<Pawn>) { until(bb.health > 0) } }
    let (mut tree, mut bb) = (Await::new(), Board::<Sniper>::default());
    tree.tick(ms(0), &bb);
    bb.set(Sniper::ZOOM, 4);
    bb.set(Soldier::AMMO, 4);
    assert!(!tree.is_due(ms(0), &bb));
    bb.set(Pawn::HEALTH, 1);
    assert_eq!(tree.tick(ms(0), &bb), Status::Success);
    Recover::new().tick(ms(0), &mut bb);
    assert_eq!((bb.health, bb.ammo, bb.zoom), (100, 4, 4));
}

#[test]
fn an_heirs_tree_calls_a_bases_and_both_see_each_others_writes() {
    tree! {
        struct Snipe(bb: &mut Board<Sniper>) {
            #[when(bb.health < 100, abort = self)]
            #[forever]
            selector { Recover(bb), sequence { until(bb.zoom > 0), bb.ammo += 1, bb.health = 1, idle } }
        }
    }
    let (mut tree, mut bb) = (Snipe::new(), Board::<Sniper>::default());
    tree.tick(ms(0), &mut bb);
    assert_eq!(tree.next_wake(), None);
    bb.set(Sniper::ZOOM, 1);
    assert_eq!(tree.tick(ms(0), &mut bb), Status::Failure);
    assert_eq!((bb.health, bb.ammo), (100, 1));
}

#[test]
fn a_write_through_the_bases_field_is_seen() {
    let mut bb = Board::<Soldier>::default();
    tree! { struct Heal(bb: &mut Board<Soldier>) { #[when(bb.health == 0, abort = self)] sequence { bb.pawn.health = 5, idle } } }
    assert_eq!(Heal::new().tick(ms(0), &mut bb), Status::Failure);
}

#[derive(Blackboard, Default)]
struct Squad {
    alarm: bool,
    grenade: Timer,
}

#[test]
fn one_agents_write_aborts_another_agents_branch() {
    tree! {
        struct Member(bb: &Board<Memory>, squad: &mut Board<Squad>, log: &mut Log) {
            selector {
                #[when(squad.alarm, abort = both)] Hold("fight")(log),
                #[when(bb.a, abort = lower_priority)] sequence { squad.alarm = true, idle },
                Hold("rest")(log),
            }
        }
    }
    let (mut squad, mut log) = (Board::<Squad>::default(), Log::default());
    let mut members = [(); 3].map(|()| (Member::new(), Board::<Memory>::default()));
    let mut frame = |members: &mut [(Member, Board<Memory>); 3]| {
        members.each_mut().map(|(tree, bb)| {
            tree.tick(ms(16), bb, &mut squad, &mut log);
            log.take()
        })
    };
    assert_eq!(frame(&mut members), ["start rest"; 3]);
    members[1].1.set(Memory::A, true);
    assert_eq!(frame(&mut members), ["", "abort rest, start fight", "abort rest, start fight"]);
    assert_eq!(frame(&mut members), ["abort rest, start fight", "", ""]);
}

#[test]
fn a_squad_shares_a_cooldown() {
    tree! {
        struct Thrower(squad: &mut Board<Squad>) { #[cooldown(5s, key = squad.grenade)] true }
    }
    let (mut squad, mut throwers) = (Board::<Squad>::default(), [Thrower::new(), Thrower::new()]);
    let thrown = [(0, 0), (1, 4999), (1, 5000), (0, 9999)]
        .map(|(who, now)| throwers[who].tick_at(ms(now), &mut squad) == Status::Success);
    assert_eq!(thrown, [true, false, true, false]);
}

#[test]
fn many_threads_tick_on_one_shared_board() {
    tree! { struct Sleeper(squad: &Board<Squad>) { until(squad.alarm) } }
    let (mut squad, mut sleepers) = (Board::<Squad>::default(), [const { Sleeper::new() }; 4]);
    let mut frame = |squad: &Board<Squad>| {
        std::thread::scope(|scope| {
            sleepers.each_mut().map(|tree| scope.spawn(|| tree.tick(ms(16), squad))).map(|run| run.join().unwrap())
        })
    };
    assert_eq!(frame(&squad), [Status::Running; 4]);
    squad.set(Squad::ALARM, true);
    assert_eq!(frame(&squad), [Status::Success; 4]);
}
