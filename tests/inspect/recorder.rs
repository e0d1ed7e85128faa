use super::*;
use bt_core::record::Recorder;
use serde_json::{Value, json};

/// The data that the page holds.
pub fn data(recorder: &Recorder) -> Value {
    let html = recorder.to_html();
    let (_, rest) = html.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Records a guard for some ticks. `write` is given each tick's index first.
fn record(steps: usize, ticks: u8, write: impl Fn(u8, &mut Board<Memory>)) -> Value {
    let (mut guard, mut bb, mut recorder) = (Guard::new(), Board::new(Memory::default()), Recorder::new(steps));
    for tick in 0..ticks {
        write(tick, &mut bb);
        let history = recorder.agent("guard");
        guard.tick_traced(history, TICK, &mut bb);
        history.end_tick(&guard, &[&bb]);
    }
    data(&recorder)["agents"][0].take()
}

fn field(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn quiet_ticks_and_writes_of_equal_values_are_no_steps() {
    let agent = record(100, 25, |_, bb| *bb.get_mut(Memory::AMMO) = 0);
    assert_eq!(field(&agent["steps"], "tick"), json!([1, 11, 21]));
    assert_eq!(agent["ticks"], 25);
}

#[test]
fn dropped_steps_leave_their_values_behind() {
    let agent = record(2, 9, |tick, bb| *bb.get_mut(Memory::AMMO) = tick);
    assert_eq!(agent["dropped"], 7);
    assert_eq!(agent["keys"], json!(["bb.alarm", "bb.enemy", "bb.ammo"]));
    assert_eq!(agent["values"], json!(["false", "None", "6"]));
    assert_eq!(field(&agent["steps"], "changes"), json!([[[2, "7"]], [[2, "8"]]]));
}

#[test]
fn a_latent_abort_keeps_its_cause_after_its_first_step_is_dropped() {
    let agent = record(0, 3, |tick, bb| {
        bb.set(Memory::ENEMY, Some(1));
        bb.set(Memory::ALARM, tick > 0);
    });
    let why = "its branch has higher priority, and can start";
    assert_eq!(field(&agent["steps"], "tick"), json!([3]));
    assert_eq!(agent["steps"][0]["events"][0], json!({ "type": "aborted", "node": 10, "by": 3, "why": why }));
}

#[test]
fn an_abort_shows_in_the_step_that_begins_it() {
    let agent = record(9, 3, |tick, bb| {
        bb.set(Memory::ALARM, tick == 1);
        bb.set(Memory::ENEMY, (tick == 0).then_some(1));
    });
    assert_eq!(field(&agent["steps"][1]["events"], "type"), json!(["wrote", "wrote", "aborting"]));
    assert_eq!(agent["steps"][1]["events"][2]["node"], 3);
}

#[test]
fn lanes_that_wind_down_together_keep_their_own_causes() {
    tree! { struct Lanes() { parallel(need = 1) { #[time_limit(100ms)] Slow(), #[time_limit(100ms)] Slow() } } }
    let (mut tree, mut recorder) = (Lanes::new(), Recorder::new(1));
    for _ in 0..3 {
        tree.tick_traced(recorder.agent(""), TICK);
        recorder.agent("").end_tick(&tree, &[]);
    }
    assert_eq!(field(&data(&recorder)["agents"][0]["steps"][0]["events"], "by"), json!([1, null, 3, null, null]));
}

#[test]
fn long_values_are_cut_and_keys_without_debug_show_their_writes() {
    struct Secret;
    #[derive(Blackboard)]
    struct Odd {
        text: String,
        secret: Secret,
    }
    tree! { struct Hide(bb: &mut Board<Odd>) { bb.secret = Secret } }
    let (mut tree, mut recorder) = (Hide::new(), Recorder::new(1));
    let mut bb = Board::new(Odd { text: "é".repeat(100_000), secret: Secret });
    for _ in 0..2 {
        tree.tick_traced(recorder.agent(""), TICK, &mut bb);
        recorder.agent("").end_tick(&tree, &[&bb]);
    }
    let agent = &data(&recorder)["agents"][0];
    assert_eq!(agent["values"], json!([format!("\"{}…", "é".repeat(512)), null]));
    assert_eq!(agent["steps"][0]["changes"], json!([[1, null]]));
}

#[test]
fn agents_share_a_tree_and_start_again_with_another() {
    let (mut recorder, bb) = (Recorder::new(9), Board::new(Memory::default()));
    for name in ["one", "two", "three", "gone"] {
        recorder.agent(name).end_tick(&Guard::new(), &[&bb]);
    }
    recorder.agent("three").end_tick(&Fight::new(), &[]);
    recorder.agent("never ticked");
    recorder.remove("gone");
    let data = data(&recorder);
    assert_eq!(data["format"], 1);
    assert_eq!(field(&data["trees"], "name"), json!(["Guard", "Fight"]));
    assert_eq!(field(&data["agents"], "tree"), json!([0, 0, 1]));
    assert_eq!(field(&data["agents"], "ticks"), json!([1, 1, 1]));
}
