use super::*;

#[test]
fn advance_ends_with_a_short_tick() {
    let mut rig = idle_guard();
    assert_eq!(rig.advance(Duration::from_millis(250), TICK), Status::Running);
    assert_eq!(rig.tree.now(), Duration::from_millis(250));
}

#[test]
fn advance_stops_at_a_result_on_an_integer_clock() {
    tree! { #[clock(u32)] struct Blink() { wait(10) } }
    let mut rig = bt_core::testing::Rig::new(Blink::new(), (), |tree, trace, dt, ()| tree.tick_traced(trace, dt));
    assert_eq!(rig.advance(100, 2), Status::Success);
    assert_eq!(rig.tree.now(), 12);
}

#[test]
#[should_panic(expected = "ticks of zero")]
fn advance_refuses_to_stand_still() {
    idle_guard().advance(TICK, Duration::ZERO);
}

#[test]
#[should_panic(expected = "did not hold within 1s")]
fn advance_until_gives_up() {
    idle_guard().advance_until(TICK * 10, TICK, |rig| rig.is_active("wait(2s)"));
}

#[test]
#[should_panic(expected = "no node has the label `wait(3s)`")]
fn a_misspelt_label_is_not_just_inactive() {
    let rig = idle_guard();
    assert!(rig.is_active("idle") && !rig.is_active("when(bb.alarm, abort = both)"));
    rig.is_active("wait(3s)");
}

#[test]
#[should_panic(expected = "expected: selector\n   found: selector > idle")]
fn a_wrong_path_is_shown() {
    idle_guard().assert_path("selector");
}

#[test]
#[should_panic(expected = "differs at line 2\nexpected: ran twice\n   found: its end")]
fn a_wrong_trace_is_shown_where_it_differs() {
    let mut rig = idle_guard();
    rig.tick(TICK * 10);
    rig.assert_trace(&["ran service(())", "ran twice"]);
}

#[test]
#[should_panic(expected = "lacks `aborted idle`")]
fn lines_out_of_order_do_not_pass() {
    let mut rig = idle_guard();
    rig.world.set(Memory::ALARM, true);
    rig.tick(TICK);
    rig.assert_trace_has(&["entered wait(2s)", "aborted idle"]);
}
