//! What the example shows, as tests. They sail with few passengers, to be quick in a debug build.

use bt_core::spatial::{Navigation, at_location};
use examples_common::Scene;
use examples_common::ratatui::crossterm::event::KeyCode;
use examples_common::ratatui::{Terminal, backend::TestBackend};

use crate::deck::{STATION_RADIUS, STATIONS};
use crate::passenger::Activity::{Cabin, Evacuating, Idling, Mustered, Toilet, Wandering};
use crate::voyage::{ALARM_AT, STEP, Voyage};

#[test]
fn passengers_pass_the_time_until_the_alarm_and_then_all_muster() {
    let mut voyage = Voyage::new(200).unwrap();
    voyage.advance();
    let count = |wanted| voyage.passengers().filter(|(memory, _)| memory.activity == wanted).count();
    assert!(count(Idling) > count(Wandering) && count(Wandering) > count(Toilet), "the weights decide");
    assert!(count(Toilet) > 0 && count(Cabin) > 0);
    assert!(voyage.passengers().any(|(memory, _)| memory.cabin.is_some() && !memory.remembers_cabin));

    let mut toilet_visited = false;
    while voyage.time + STEP < ALARM_AT {
        voyage.advance();
        for (memory, body) in voyage.passengers() {
            match memory.activity {
                Cabin => assert!(memory.cabin.is_some() && memory.remembers_cabin),
                Toilet => toilet_visited |= voyage.deck.toilets.iter().any(|&room| at_location(body, room, 4.0)),
                other => assert!(matches!(other, Idling | Wandering)),
            }
        }
    }
    assert!(toilet_visited);

    voyage.advance();
    assert!(voyage.passengers().all(|(memory, _)| memory.activity == Evacuating), "one write reaches everyone");
    assert!(voyage.passengers().all(|(_, body)| body.waypoint.is_none()), "the abort stops every walk");

    let mut report = Vec::new();
    crate::drill(&mut voyage, &mut report).unwrap();
    assert!(String::from_utf8(report).unwrap().contains("Mustered 200"));
    for (_, body) in voyage.passengers() {
        assert!(STATIONS.iter().any(|&station| at_location(body, station, STATION_RADIUS)));
        assert_eq!(voyage.deck.mesh.nearest(body.position), Some(body.position));
    }
}

#[test]
fn a_key_sounds_and_ends_the_alarm() {
    let mut voyage = Voyage::new(20).unwrap();
    let mut terminal = Terminal::new(TestBackend::new(100, 30)).unwrap();
    for alarm in [true, false] {
        voyage.press(KeyCode::Char('a'));
        voyage.advance();
        assert!(voyage.passengers().all(|(memory, _)| matches!(memory.activity, Evacuating | Mustered) == alarm));
        terminal.draw(|frame| voyage.draw(frame)).unwrap();
        assert_eq!(terminal.backend().to_string().contains("ALARM"), alarm);
    }
}
