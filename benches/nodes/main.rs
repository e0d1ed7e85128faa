//! Times each kind of node, and each operation on a board, for one agent.
//!
//! `cargo bench --bench nodes` uses LTO. Add `--profile release` for Cargo's defaults, or `--profile dev` for a debug
//! build.

mod fixture;
mod operations;
#[path = "../table.rs"]
mod table;
mod trees;

use clap::Parser;
use fixture::Fixture;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Times each kind of node. Fails if a case does not do the work that it claims.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose group or name holds this text
    filter: Option<String>,
    /// The number of samples of each case
    #[arg(short, long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The repeats in one sample.
const SAMPLE: u32 = 2000;

struct Case {
    group: &'static str,
    name: &'static str,
    /// The size of what is timed: a tree, for most cases.
    bytes: Option<usize>,
    /// The work that one repeat must count.
    work: u32,
    sample: Box<dyn FnMut() -> u32>,
}

impl Case {
    /// Repeats `step`. The optimiser sees neither its state nor the fixture from one repeat to the next.
    fn new<S: 'static>(
        (group, name, work): (&'static str, &'static str, u32),
        mut state: S,
        step: impl Fn(&mut S, &mut Fixture) + 'static,
    ) -> Self {
        let mut fixture = Fixture::new();
        let sample = move || {
            for _ in 0..SAMPLE {
                step(black_box(&mut state), black_box(&mut fixture));
            }
            std::mem::take(&mut fixture.job.work)
        };
        Self { group, name, bytes: Some(size_of::<S>()).filter(|&size| size > 0), work, sample: Box::new(sample) }
    }
}

fn main() -> Result<(), String> {
    let options = Options::parse();
    let mut cases: Vec<Case> = trees::cases().into_iter().chain(operations::cases()).collect();
    if let Some(filter) = &options.filter {
        cases.retain(|case| case.group.contains(filter) || case.name.contains(filter));
    }
    if cases.is_empty() {
        return Err("no case matches the filter".to_owned());
    }
    let mut best = vec![Duration::MAX; cases.len()];
    for _ in 0..options.rounds {
        for (case, best) in cases.iter_mut().zip(&mut best) {
            (case.sample)();
            let start = Instant::now();
            let work = (case.sample)();
            *best = start.elapsed().min(*best);
            if work != case.work * SAMPLE {
                return Err(format!("{}, {}: counted {work}, not {}", case.group, case.name, case.work * SAMPLE));
            }
        }
    }
    let timed: Vec<_> = cases.iter().zip(best).collect();
    for group in timed.chunk_by(|(a, _), (b, _)| a.group == b.group) {
        let row = |(case, best): &(&Case, Duration)| {
            let ns = best.as_secs_f64() * 1e9 / f64::from(SAMPLE);
            vec![case.name.to_owned(), format!("{ns:.2}"), case.bytes.map(|b| b.to_string()).unwrap_or_default()]
        };
        table::print(group[0].0.group, ["case", "ns", "bytes"], &group.iter().map(row).collect::<Vec<_>>());
    }
    Ok(())
}
