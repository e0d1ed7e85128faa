//! Draws the game in a terminal.

use std::time::Duration;

use bt_core::Tree;
use bt_core::spatial::{Surroundings, Vec2, at_location, in_cone, vec2};
use examples_common::Scene;
use examples_common::ratatui::crossterm::event::KeyCode;
use examples_common::ratatui::prelude::*;
use examples_common::ratatui::widgets::{Block, Paragraph};

use crate::game::{Game, STEP};
use crate::guard::{SENSES, State};
use crate::level::{self, SIZE, Tile};

/// The metres that one character covers. It is about twice as tall as it is wide.
const CELL: Vec2 = vec2(0.5, 1.0);

impl Scene for Game {
    const FRAME: Duration = STEP;

    fn step(&mut self) {
        self.advance();
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Left => self.steer(Some(Vec2::NEG_X)),
            KeyCode::Right => self.steer(Some(Vec2::X)),
            KeyCode::Up => self.steer(Some(Vec2::NEG_Y)),
            KeyCode::Down => self.steer(Some(Vec2::Y)),
            KeyCode::Char(' ') => self.steer(None),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        use Constraint::{Fill, Length};

        let cells = SIZE / CELL;
        let [main, help] = frame.area().layout(&Layout::vertical([Fill(1), Length(1)]));
        let [left, tree] = main.layout(&Layout::horizontal([Length(cells.x as u16 + 2), Fill(1)]));
        let [map, keys, log] = left.layout(&Layout::vertical([Length(cells.y as u16 + 2), Length(2), Fill(1)]));

        let state = format!(" {:?} ", self.memory.state).bold().fg(colour(self.memory.state));
        let row = |y| (0..cells.x as u16).map(|x| self.cell(vec2(f32::from(x), f32::from(y)))).collect::<Line>();
        let rows: Text = (0..cells.y as u16).map(row).collect();
        frame.render_widget(Paragraph::new(rows).block(Block::bordered().title(state)), map);
        frame.render_widget(self.keys(), keys);
        frame.render_widget(self.tree(tree.height), tree);

        let recent = &self.log[self.log.len().saturating_sub(log.height.into())..];
        let lines: Text = recent.iter().map(|change| change.to_string().fg(colour(change.state))).collect();
        frame.render_widget(lines, log);
        frame.render_widget(
            "G guard  @ intruder  ? last known  : gravel | arrows run  space stops  q quits".dim(),
            help,
        );
    }
}

impl Game {
    fn cell(&self, cell: Vec2) -> Span<'static> {
        let centre = (cell + 0.5) * CELL;
        let holds = |point: Vec2| (point / CELL).floor() == cell;
        let ripple = self.level.noises.iter().any(|noise| {
            let radius = noise.age.as_secs_f32() * 8.0;
            (centre.distance(noise.position) - radius).abs() < 0.3
        });
        let watched = at_location(&self.guard, centre, SENSES.sight_range)
            && in_cone(&self.guard, centre, SENSES.field_of_view)
            && self.level.line_of_sight(&self.guard, centre);
        let alert = colour(self.memory.state);
        match level::tile(centre) {
            _ if holds(self.guard.position) => "G".bold().reversed().fg(alert),
            _ if holds(self.level.intruder.position) => "@".bold().reversed().cyan(),
            _ if self.memory.last_known.is_some_and(holds) => "?".bold().yellow(),
            Tile::Wall => "█".dark_gray(),
            _ if ripple => "~".cyan(),
            Tile::Gravel if watched => ":".fg(alert),
            Tile::Gravel => ":".dim(),
            Tile::Floor if watched => "·".fg(alert),
            Tile::Floor => " ".into(),
        }
    }

    /// The guard's tree, with its active path lit, and scrolled so that the running task shows.
    fn tree(&self, height: u16) -> Paragraph<'static> {
        let outline = self.brain.outline().to_string();
        let lit = Style::new().bold().fg(colour(self.memory.state));
        let style = |line: &str| if line.starts_with('*') { lit } else { Style::new().dim() };
        let lines: Vec<_> = outline.lines().map(|line| Line::styled(line.to_owned(), style(line))).collect();
        let running = lines.iter().rposition(|line| line.style == lit).unwrap_or(0);
        let hidden = (running + 4).min(lines.len()).saturating_sub(height.saturating_sub(2).into());
        Paragraph::new(lines).scroll((hidden as u16, 0)).block(Block::bordered().title(" Guard "))
    }

    fn keys(&self) -> Paragraph<'static> {
        let memory = &self.memory;
        let last_known = memory.last_known.map_or("None".into(), |point| format!("{point:.1}"));
        Paragraph::new(format!(
            " target     {:<16} certainty {:.2}\n last_known {last_known:<16} catches   {}",
            format!("{:?}", memory.target),
            memory.certainty,
            memory.catches
        ))
    }
}

fn colour(state: State) -> Color {
    match state {
        State::Idle => Color::Green,
        State::Combat => Color::Red,
        State::Searching => Color::Yellow,
    }
}
