//! Prints a sentry's tree as a diagram, or a recording of it as a page.

mod sentry;

use bt_core::Tree;
use clap::Parser;
use sentry::Sentry;

/// Prints a sentry's tree as a diagram, or a recording of it as a page.
#[derive(Parser)]
enum Output {
    /// The tree, for Graphviz
    Dot,
    /// The tree, for Mermaid
    Mermaid,
    /// A night's recording, as HTML
    Page,
}

fn main() {
    match Output::parse() {
        Output::Dot => print!("{}", Sentry::INFO.graphviz()),
        Output::Mermaid => print!("{}", Sentry::INFO.mermaid()),
        Output::Page => print!("{}", sentry::record_night().to_html()),
    }
}
