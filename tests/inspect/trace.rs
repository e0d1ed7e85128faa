use super::*;
use bt_core::inspect::{Event, ToTracing};
use bt_core::{Tick, testing::Trace};

/// The line of the abort that a tick begins, without its place in the source.
fn abort_in(rig: &mut Rig, dt: Duration) -> String {
    rig.trace.take();
    rig.tick(dt);
    let abort = rig.trace.events.iter().find(|event| matches!(event, Event::Abort { .. })).expect("an abort");
    let by = abort.node().expect("a cause");
    abort.to_string().replace(&format!(" at tests{}inspect{0}main.rs:{}", std::path::MAIN_SEPARATOR, by.line()), "")
}

#[test]
fn each_abort_names_its_cause() {
    let mut rig = idle_guard();
    rig.world.set(Memory::ENEMY, Some(1));
    let enemy = "aborted by `let Some(_) = bb.enemy`";
    assert_eq!(abort_in(&mut rig, TICK), format!("{enemy}: its branch has higher priority, and can start"));
    rig.world.set(Memory::ENEMY, Some(2));
    assert_eq!(abort_in(&mut rig, TICK), format!("{enemy}: a key that it names took another value"));
    rig.tick(TICK);
    assert_eq!(abort_in(&mut rig, TICK * 10), "aborted by `time_limit(1s)`: its time is up");

    let mut rig = idle_guard();
    rig.world.set(Memory::ALARM, true);
    rig.tick(TICK);
    rig.world.set(Memory::ALARM, false);
    assert_eq!(abort_in(&mut rig, TICK), "aborted by `bb.alarm`: it no longer holds");
}

#[test]
fn the_first_of_two_risen_observers_is_the_cause() {
    let mut rig = idle_guard();
    rig.world.set(Memory::ENEMY, Some(1));
    rig.world.set(Memory::ALARM, true);
    assert!(abort_in(&mut rig, TICK).starts_with("aborted by `bb.alarm`"));
}

#[test]
fn services_writes_and_refusals_are_traced() {
    let mut rig = idle_guard();
    rig.tick(TICK);
    rig.assert_trace(&[]);
    rig.world.set(Memory::ENEMY, Some(1));
    rig.tick(TICK * 9);
    rig.assert_trace_has(&["wrote bb.enemy from outside", "ran service(())", "entered Slow()", "wrote bb.ammo"]);
    rig.tick(TICK);
    rig.assert_trace(&["refused by cooldown(300ms)"]);
}

#[test]
fn a_stop_can_be_traced() {
    let mut rig = idle_guard();
    assert!(rig.tree.stop_traced(&mut rig.trace, (&mut rig.world,)).is_ready());
    assert_eq!(rig.trace.events[0].why(), Some("the tree was stopped"));
    rig.assert_trace_has(&["aborted idle", "aborted selector", "aborted forever", "aborted service(())"]);
}

#[test]
fn a_pair_of_tracers_both_hear() {
    let (mut one, mut count) = (Trace::default(), 0);
    Guard::new().tick_traced(&mut (&mut one, &mut |_| count += 1), TICK, &mut Board::new(Memory::default()));
    assert!(count > 0 && one.events.len() == count);
}

#[test]
fn the_tracing_adapter_gives_levels_and_fields() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tracing.log");
    let file = std::fs::File::create(&path).unwrap();
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).without_time().with_writer(file);
    let mut rig = idle_guard();
    rig.world.set(Memory::ALARM, true);
    tracing::subscriber::with_default(subscriber.finish(), || {
        rig.tree.tick_traced(&mut ToTracing, TICK, &mut rig.world)
    });

    let log = std::fs::read_to_string(path).unwrap();
    let lines: Vec<_> = log.lines().collect();
    assert_eq!(lines[0], r#"TRACE bt_core: wrote bb.alarm from outside verb="wrote""#);
    assert!(lines[1].starts_with("DEBUG bt_core: aborted by `bb.alarm` at "), "{log}");
    assert!(lines[1].contains(r#"verb="aborted by" tree="Guard" node="when(bb.alarm)" priority=3 why="its"#), "{log}");
}
