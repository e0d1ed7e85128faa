//! A service's beat.

use crate::rig::*;

#[test]
fn a_service_is_due_at_once_and_runs_before_anything_below_it() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 1s)] Work("a", 3)(log) };
    assert_eq!(rig.ticks([0, 999, 1]), ["s, tick a", "tick a", "s, tick a, Success"]);
}

#[test]
fn a_service_keeps_its_beat_without_drift() {
    let mut rig = rig! { |bb, log| #[service(log.say(cx.now.as_millis()), every = 100ms)] idle };
    assert_eq!(rig.ticks([0, 70, 70, 70, 70, 70, 70]), ["0", "", "140", "210", "", "350", "420"]);
}

#[test]
fn a_tick_that_is_a_whole_period_late_runs_it_once_and_starts_a_new_beat() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 100ms)] idle };
    assert_eq!(rig.ticks([0, 550, 99, 1]), ["s", "s", "", "s"]);
}

#[test]
fn a_period_of_zero_means_every_tick_in_which_time_passes() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 0s)] idle };
    assert_eq!(rig.ticks([0, 0, 1, 1, 0]), ["s", "", "s", "s", ""]);
}

#[test]
fn the_timer_runs_on_between_activations() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 1s)] true };
    assert_eq!(rig.ticks([0, 999, 1]), ["s, Success", "Success", "s, Success"]);
}

#[test]
fn a_service_does_not_run_while_its_node_is_inactive() {
    let mut rig = rig! { |bb, log| sequence { #[service(log.say("s"), every = 1s)] true, idle } };
    assert_eq!(rig.ticks([0, 5000]), ["s", ""]);
    assert_eq!(rig.tree.next_wake(), None);
}

#[test]
fn on_entry_also_runs_it_at_every_entry() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 1s, on_entry)] wait(600ms) };
    assert_eq!(rig.ticks([0, 600, 100, 299, 1]), ["s", "Success", "s", "", "s"]);
}

#[test]
fn restart_timer_starts_a_full_period_at_every_entry() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 1s, restart_timer)] wait(1500ms) };
    assert_eq!(rig.ticks([0, 1000, 500, 0, 999, 1]), ["", "s", "Success", "", "", "s"]);

    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = 1s, restart_timer, on_entry)] wait(1500ms) };
    assert_eq!(rig.ticks([0, 1000, 500, 0, 999, 1]), ["s", "s", "Success", "s", "", "s"]);
}

#[test]
fn the_default_period_is_400_to_600_ms() {
    let rig = rig! { |bb, log| #[service(log.say("s"))] idle };
    let ran = |millis| (0..2000).filter(|&seed| rig.seeded(seed).ticks([0, millis]) == ["s", "s"]).count() as u64;
    assert_near([ran(399), ran(500)], [0, 1000]);
    assert_eq!(ran(600), 2000);
}

#[test]
fn a_services_dt_is_the_time_since_it_last_ran() {
    let mut rig = rig! { |bb, log|
        #[service(log.say(cx.dt.as_millis()), every = 100ms)]
        { bb.time = cx.dt; Status::Running }
    };
    assert_eq!(rig.ticks([5, 70, 70, 70]), ["0", "", "140", "70"]);
    assert_eq!(rig.ticks([60, 30]), ["", "90"]);
    assert_eq!(rig.bb.time, ms(30));
}

#[test]
fn a_period_can_come_from_a_key() {
    let mut rig = rig! { |bb, log| #[service(log.say("s"), every = bb.time)] idle };
    assert_eq!(rig.set(Memory::TIME, ms(100)).tick(0), "s");
    assert_eq!(rig.set(Memory::TIME, ms(300)).ticks([100, 299, 1]), ["s", "", "s"]);
}

#[test]
fn a_service_type_is_built_on_entry_and_told_how_its_node_ended() {
    #[derive(Default)]
    struct Count(u8);
    #[service]
    impl Count {
        fn tick(&mut self) {
            self.0 += 1;
        }
        fn exit(&mut self, log: &mut Log, outcome: Outcome) {
            log.say(format!("{} {outcome:?}", self.0));
        }
    }
    let mut rig = rig! { |bb, log| #[service(Count(log), every = 1s)] wait(2s) };
    assert_eq!(rig.ticks([0, 1000, 1000, 1000]), ["", "", "3 Succeeded, Success", ""]);
    assert_eq!(rig.stop_now(), "1 Aborted");
}
