//! Thousands of passengers pass the time on a ferry, until an alarm sends them all to their muster stations.
//!
//! `passenger.rs` holds the behaviour trees. Run it with `cargo run --release --example ferry`.

mod deck;
mod passenger;
#[cfg(test)]
mod story;
mod view;
mod voyage;

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use clap::Parser;

use voyage::Voyage;

/// A crowd on a ship's navigation mesh. The A key sounds or ends the alarm.
#[derive(Parser)]
struct Options {
    /// Run without drawing, print the head counts, and fail unless everyone reaches a muster station
    #[arg(long)]
    headless: bool,
    /// How many are on board
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u16).range(1..=8000))]
    passengers: u16,
}

/// How long the passengers have to reach their stations.
const DRILL_LIMIT: Duration = Duration::from_secs(180);

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let mut voyage = Voyage::new(options.passengers)?;
    if options.headless || !examples_common::has_terminal() {
        drill(&mut voyage, &mut io::stdout())
    } else {
        Ok(examples_common::play(&mut voyage)?)
    }
}

/// Sails until everyone has mustered, and reports on the way.
fn drill(voyage: &mut Voyage, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    while !voyage.all_mustered() {
        voyage.advance();
        if voyage.time.as_millis().is_multiple_of(10_000) || voyage.all_mustered() {
            let counts = voyage.head_counts().map(|(activity, count)| format!("{activity:?} {count:<4}")).join("  ");
            writeln!(out, "{:3} s  {}", voyage.time.as_secs(), counts.trim_end())?;
        }
        if voyage.time == voyage::ALARM_AT {
            writeln!(out, "The alarm sounds.")?;
        } else if voyage.time > voyage::ALARM_AT + DRILL_LIMIT {
            return Err("some passengers did not reach a muster station".into());
        }
    }
    let taken = voyage.time - voyage::ALARM_AT;
    writeln!(out, "Everyone is at a muster station, {} s after the alarm.", taken.as_secs())?;
    writeln!(out, "Trees and paths: {}\nAvoidance:       {}", voyage.thinking, voyage.moving)?;
    Ok(())
}
