//! A guard patrols a walled level, chases an intruder on sight, and searches where it last saw or heard one.
//!
//! `guard.rs` holds the behaviour tree. Run it with `cargo run --release --example stealth`.

mod game;
mod guard;
mod intruder;
mod level;
#[cfg(test)]
mod story;
mod view;

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;

use game::Game;

/// A guard with sight and hearing. The arrow keys take over from the scripted intruder.
#[derive(Parser)]
struct Options {
    /// Play the script without drawing, and print each change of the guard's state
    #[arg(long)]
    headless: bool,
    /// On exit, write an HTML page that steps back and forth through the guard's thinking
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    // A bad path is reported now, and not after the game.
    let page = options.record.map(|path| File::create(&path).map_err(|error| format!("{}: {error}", path.display())));
    let page = page.transpose()?;
    let mut game = Game::new()?;
    if options.headless || !examples_common::has_terminal() {
        game.play_script();
        game.log.iter().try_for_each(|change| writeln!(io::stdout(), "{change}"))?;
    } else {
        examples_common::play(&mut game)?;
    }
    if let Some(mut page) = page {
        page.write_all(game.recorder.to_html().as_bytes())?;
    }
    Ok(())
}
