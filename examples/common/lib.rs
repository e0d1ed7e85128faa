//! The terminal loop that the stealth and ferry examples share.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

pub use ratatui;
use ratatui::Frame;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

/// A simulation that can be watched.
pub trait Scene {
    /// The real time between two steps.
    const FRAME: Duration;

    /// Moves the simulation on.
    fn step(&mut self);

    /// Reacts to a key.
    fn press(&mut self, key: KeyCode);

    /// Draws the present state.
    fn draw(&self, frame: &mut Frame);
}

/// Whether there is a terminal to draw on.
pub fn has_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Shows `scene` live, until Q, Escape or Ctrl-C.
pub fn play<S: Scene>(scene: &mut S) -> io::Result<()> {
    ratatui::run(|terminal| {
        loop {
            let next_frame = Instant::now() + S::FRAME;
            scene.step();
            terminal.draw(|frame| scene.draw(frame))?;
            while event::poll(next_frame.saturating_duration_since(Instant::now()))? {
                let Some(key) = event::read()?.as_key_press_event() else { continue };
                match key.code {
                    KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                    KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(()),
                    code => scene.press(code),
                }
            }
        }
    })
}
