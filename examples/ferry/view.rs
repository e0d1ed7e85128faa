//! Draws the voyage in a terminal.

use std::time::Duration;

use bt_core::spatial::Vec2;
use examples_common::Scene;
use examples_common::ratatui::crossterm::event::KeyCode;
use examples_common::ratatui::prelude::*;
use examples_common::ratatui::widgets::canvas::{self, Canvas, Circle, Context, Points};
use examples_common::ratatui::widgets::{Block, Paragraph, Wrap};

use crate::deck::{HALF_BEAM, HULL, LENGTH, STATION_RADIUS, STATIONS};
use crate::passenger::{Activity, Ship};
use crate::voyage::{STEP, Voyage};

impl Scene for Voyage {
    /// The voyage is shown at twice its real speed.
    const FRAME: Duration = STEP.checked_div(2).unwrap();

    fn step(&mut self) {
        self.advance();
    }

    fn press(&mut self, key: KeyCode) {
        if key == KeyCode::Char('a') {
            self.alarm_at = None;
            self.ship.set(Ship::ALARM, !self.ship.alarm);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        use Constraint::{Fill, Length, Max};

        // Twice the true height at most: a ship is long and thin, and its passengers need the dots.
        let height = (f32::from(frame.area().width) * 2.0 * HALF_BEAM / LENGTH) as u16 + 2;
        let [map, status, _] = frame.area().layout(&Layout::vertical([Max(height), Length(6), Fill(1)]));

        let clock = format!(" {} s ", self.time.as_secs());
        let title = if self.ship.alarm { (clock + "ALARM ").bold().red() } else { clock.into() };
        let canvas = Canvas::default()
            .block(Block::bordered().title(title))
            .x_bounds([0.0, LENGTH.into()])
            .y_bounds([(-HALF_BEAM).into(), HALF_BEAM.into()])
            .paint(|context| self.paint(context));
        frame.render_widget(canvas, map);

        let counts = self.head_counts().map(|(activity, n)| format!("{activity:?} {n}  ").fg(colour(activity)));
        let lines = vec![
            Line::from_iter(counts),
            format!("Trees and paths {:5.2} ms this frame; {}", self.thinking.last_ms(), self.thinking).into(),
            format!("Avoidance       {:5.2} ms this frame; {}", self.moving.last_ms(), self.moving).into(),
            "a sounds or ends the alarm  q quits".dim().into(),
        ];
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), status);
    }
}

impl Voyage {
    fn paint(&self, context: &mut Context) {
        outline(context, &HULL);
        self.deck.walls.iter().for_each(|wall| outline(context, wall));
        for station in STATIONS {
            let (x, y, radius) = (station.x.into(), station.y.into(), STATION_RADIUS.into());
            context.draw(&Circle { x, y, radius, color: colour(Activity::Mustered) });
        }
        for (memory, body) in self.passengers() {
            let coords = &[(body.position.x.into(), body.position.y.into())];
            context.draw(&Points { coords, color: colour(memory.activity) });
        }
    }
}

fn outline(context: &mut Context, corners: &[Vec2]) {
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        context.draw(&canvas::Line::new(a.x.into(), a.y.into(), b.x.into(), b.y.into(), Color::DarkGray));
    }
}

fn colour(activity: Activity) -> Color {
    match activity {
        Activity::Cabin => Color::Magenta,
        Activity::Toilet => Color::Yellow,
        Activity::Idling => Color::Blue,
        Activity::Wandering => Color::Cyan,
        Activity::Evacuating => Color::Red,
        Activity::Mustered => Color::Green,
    }
}
