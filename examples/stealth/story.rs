//! What the example shows, as tests.

use bt_core::spatial::{Surroundings, Vec2, at_location, in_cone, vec2};
use examples_common::Scene;
use examples_common::ratatui::crossterm::event::KeyCode;
use examples_common::ratatui::{Terminal, backend::TestBackend};

use crate::game::Game;
use crate::guard::SENSES;
use crate::guard::State::{self, Combat, Idle, Searching};
use crate::level::{self, HIDEOUT, POSTS, Tile};

/// Plays until `done`, which must take under a minute of game time. Nobody may walk into a wall.
#[track_caller]
fn play_until(game: &mut Game, mut done: impl FnMut(&Game) -> bool) {
    for _ in 0..2400 {
        if done(game) {
            return;
        }
        game.advance();
        assert!([game.guard, game.level.intruder].iter().all(|body| level::tile(body.position) != Tile::Wall));
    }
    panic!("it never happened");
}

#[track_caller]
fn play_until_state(game: &mut Game, expected: State) {
    let before = game.memory.state;
    play_until(game, |game| game.memory.state != before);
    assert_eq!(game.memory.state, expected);
}

/// The guard must walk to the last known position, look both ways, clear the marker and go back to its patrol.
#[track_caller]
fn search(game: &mut Game) {
    assert_eq!(game.memory.target, None);
    play_until(game, |game| at_location(&game.guard, game.memory.last_known, 0.4));
    let ahead = game.guard.facing;
    play_until(game, |game| game.guard.facing.dot(ahead.perp()) > 0.95);
    play_until(game, |game| game.guard.facing.dot(ahead.perp()) < -0.95);
    play_until_state(game, Idle);
    assert_eq!(game.memory.last_known, None);
    assert!(game.memory.certainty > 0.0, "the search cleared the marker before it faded");
}

#[test]
fn the_guard_sees_chases_searches_and_then_hears() {
    let game = &mut Game::new().unwrap();
    play_until_state(game, Combat);
    assert!(in_cone(&game.guard, game.level.intruder.position, SENSES.field_of_view));
    play_until_state(game, Searching);
    assert!(!game.level.line_of_sight(&game.guard, game.level.intruder.position));
    search(game);

    play_until_state(game, Searching);
    assert!(level::tile(game.memory.last_known.unwrap()) == Tile::Gravel);
    assert!(!game.level.line_of_sight(&game.guard, game.level.intruder.position));
    search(game);
    play_until(game, |game| POSTS.iter().any(|&post| at_location(&game.guard, post, 0.3)));
    assert_eq!(game.memory.catches, 0);
}

#[test]
fn the_headless_run_logs_the_whole_story() {
    let mut game = Game::new().unwrap();
    game.play_script();
    let states: Vec<_> = game.log.iter().map(|change| change.state).collect();
    assert_eq!(states, [Idle, Combat, Searching, Idle, Searching, Idle]);
    let page = game.recorder.to_html();
    assert!(page.contains("LookAround") && page.contains("Some(Intruder)"), "the page has the tree and the keys");
}

#[test]
fn an_arrow_key_takes_over_and_a_wall_stops_the_intruder() {
    let game = &mut Game::new().unwrap();
    game.press(KeyCode::Left);
    assert!(game.script.is_none());
    (0..200).for_each(|_| game.advance());
    assert!(game.level.intruder.position.abs_diff_eq(vec2(1.3, HIDEOUT.y), 0.05));
}

#[test]
fn an_intruder_who_stands_in_view_is_caught() {
    let game = &mut Game::new().unwrap();
    game.steer(None);
    game.level.intruder.position = game.guard.position + Vec2::NEG_X * 6.0;
    play_until(game, |game| game.memory.catches == 1);
    assert_eq!(game.level.intruder.position, HIDEOUT);
}

#[test]
fn the_view_shows_the_state_and_fits_any_terminal() {
    let game = &mut Game::new().unwrap();
    play_until_state(game, Combat);
    let screen = |width, height| {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| game.draw(frame)).unwrap();
        terminal.backend().to_string()
    };
    assert!(screen(80, 24).contains(" Combat ") && screen(80, 24).contains("sees the intruder"));
    assert!(screen(120, 24).lines().any(|line| line.contains("│*") && line.contains("Follow::new")));
    assert!(!screen(3, 2).contains("Combat"));
}
