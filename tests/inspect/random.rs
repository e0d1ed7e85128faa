//! Properties of the trace, under random writes to a tree with most kinds of node.

use super::*;
use bt_core::Rng;
use bt_core::inspect::{Event, NodeRef};
use bt_core::record::Recorder;

tree! {
    struct Mixed(bb: &mut Board<Memory>) {
        #[keep(laps: u8 = 0)]
        selector {
            #[when(bb.ammo % 8 == 3, abort = lower_priority)]
            #[cooldown(2s)]
            race { Slow(), wait(200ms), until(bb.alarm) },

            #[chance(0.3)]
            #[time_limit(3s)]
            Guard(bb),

            #[retry(2)]
            parallel(need = 2) {
                match bb.enemy {
                    Some(4) => Slow(),
                    Some(_) => #[invert] wait(100ms),
                    None => #[local(left: u8 = 2)] #[repeat_while(left > 0)] left -= 1,
                },
                random { false, wait(300ms), #[when(bb.alarm, abort = self)] Slow() },
                #[force_failure] shuffle { laps = laps.wrapping_add(1), #[repeat(2)] wait(100ms) },
                simple_parallel(finish = delayed) { wait(200ms), utility { #[score(1.0)] wait(300ms), #[score(2.0)] false } },
            },
        }
    }
}

/// Makes a random write to each board, and gives a random `dt`.
fn stir(rng: &mut Rng, boards: &mut [Board<Memory>]) -> Duration {
    let draw = rng.next_u64() % 16;
    for bb in boards {
        match draw {
            0..3 => bb.set(Memory::ALARM, draw == 0),
            3..6 => bb.set(Memory::ENEMY, (draw > 3).then_some(draw as u8)),
            6 => bb.set(Memory::AMMO, bb.ammo ^ 3),
            _ => false,
        };
    }
    TICK * (rng.next_u64() % 4) as u32
}

#[test]
fn tracing_changes_nothing_and_its_entries_and_exits_add_up_to_the_active_nodes() {
    for seed in 0..50 {
        let (mut plain, mut traced, mut open) = (Mixed::seeded(seed), Mixed::seeded(seed), Vec::<NodeRef>::new());
        let (mut rng, mut boards) = (Rng::seeded(!seed), [Board::default(), Board::default()]);
        for _ in 0..200 {
            let dt = stir(&mut rng, &mut boards);
            let mut follow = |event| match event {
                Event::Enter(node) => open.push(node),
                Event::Exit(node, _) => {
                    open.remove(open.iter().position(|entered| *entered == node).unwrap_or_else(|| panic!("{event}")));
                }
                _ => {}
            };
            assert_eq!(plain.tick(dt, &mut boards[0]), traced.tick_traced(&mut follow, dt, &mut boards[1]));
            assert_eq!(boards[0], boards[1]);
            let mut active = Vec::new();
            plain.visit_active(|node| active.push(node));
            open.sort_by_key(|node| node.priority());
            assert_eq!(open, active, "seed {seed}");
        }
    }
}

#[test]
fn every_recorded_abort_has_a_cause() {
    let (mut tree, mut recorder) = (Mixed::seeded(1), Recorder::new(3000));
    let (mut rng, mut boards) = (Rng::seeded(2), [Board::default()]);
    for _ in 0..3000 {
        let (dt, history) = (stir(&mut rng, &mut boards), recorder.agent(""));
        tree.tick_traced(history, dt, &mut boards[0]);
        history.end_tick(&tree, &[&boards[0]]);
    }
    let data = super::recorder::data(&recorder);
    let events =
        data["agents"][0]["steps"].as_array().unwrap().iter().flat_map(|step| step["events"].as_array().unwrap());
    let aborted: Vec<_> = events.filter(|event| event["type"] == "aborted").collect();
    assert!(aborted.len() > 100);
    assert_eq!(aborted.iter().find(|event| event["by"].is_null()), None);
}
