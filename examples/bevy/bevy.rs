//! Fruit pickers in a Bevy app. They shelter from a shower, and one is despawned with a full basket.
//!
//! `picker.rs` holds the behaviour tree, and `systems.rs` runs it. Run it with
//! `cargo run --release --package bevy-example --example bevy`.

use bevy_example::{FRAME, Orchard};
use clap::Parser;
use std::io::{self, Write};

/// Fruit pickers in a Bevy app. It prints what they do as they do it.
#[derive(Parser)]
struct Options {
    /// Play the day at full speed, not in real time
    #[arg(long)]
    headless: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let mut orchard = Orchard::new(3);
    while !orchard.is_closed() {
        orchard.frame().iter().try_for_each(|entry| writeln!(io::stdout(), "{entry}"))?;
        if !options.headless {
            std::thread::sleep(FRAME);
        }
    }
    Ok(())
}
