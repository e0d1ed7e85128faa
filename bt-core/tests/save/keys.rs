//! Boards, and the library's types of key.

use crate::game::{through_json, through_postcard};
use crate::trees::Memory;
use bt_core::prelude::*;
use serde_json::{from_value, json};

#[test]
fn a_loaded_watcher_sees_just_what_it_had_not_read() {
    let mut bb = Board::<Memory>::default();
    bb.set(Memory::HEALTH, 1);
    let watchers = (Watcher::of(&bb), Watcher::new());
    bb.set(Memory::BELL, 1);
    let saved = (bb, watchers);
    for (bb, (mut old, mut new)) in [through_json(&saved), through_postcard(&saved)] {
        assert!(old.clone().changes(&Board::<Memory>::default()).contains(Memory::HEALTH));
        assert!(old.changes(&bb).names().eq(["bell"]));
        assert!(old.changes(&bb).is_empty());
        assert_eq!(new.changes(&bb).names().count(), 7);
    }
}

#[test]
fn a_board_whose_keys_were_patched_counts_them_all_as_written() {
    #[derive(Blackboard, serde::Deserialize)]
    struct Patched {
        #[serde(default)]
        ammo: u8,
        health: u8,
    }

    let mut bb = Board::<Memory>::default();
    bb.set(Memory::HEALTH, 9);
    let (bb, mut watcher): (Board<Patched>, Watcher) = from_value(json!((&bb, Watcher::of(&bb)))).unwrap();
    assert_eq!((bb.ammo, bb.health), (0, 9));
    assert!(watcher.changes(&bb).names().eq(["ammo", "health"]));
}

#[test]
fn an_inbox_loads_into_any_that_has_room() {
    let inbox: Inbox<Option<u8>, 3> = from_value(json!([null, 2])).unwrap();
    assert!(through_postcard(&inbox).iter().eq(&[None, Some(2)]));
    let error = from_value::<Inbox<Option<u8>, 1>>(json!(inbox)).unwrap_err();
    assert_eq!(error.to_string(), "invalid length 2, expected an inbox of at most 1 messages");
}

#[test]
fn a_timer_is_a_count_of_ticks_that_its_clock_can_hold() {
    let mut timer = Timer::new();
    timer.start(Duration::from_secs(2), Duration::from_secs(3));
    assert_eq!(json!(timer), json!(5_000_000_000_u64));
    assert!(from_value::<Timer<u32>>(json!(timer)).is_err());
}

#[test]
fn a_ticket_outlives_a_save() {
    let mut reply = Reply::new();
    let (stale, current) = (reply.open(), reply.open());
    let (mut reply, stale, current) = through_json(&(reply, stale, current));
    assert!(!reply.finish(stale, ()) && reply.finish(current, ()));
    assert_eq!(through_json(&reply).take(), Some(()));
}
