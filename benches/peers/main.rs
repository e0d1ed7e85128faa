//! Times `tree!` against hand-written state machines and other behaviour-tree crates, all playing the same games.
//!
//! `docs/performance.md` gives the method, and `cargo bench --bench peers -- --help` the options.

mod asleep;
mod bhv_nodes;
mod bonsai_nodes;
mod churn;
mod deep;
mod guard;
mod harness;
mod soldier;
mod storm;
#[path = "../table.rs"]
mod table;
mod town;
mod trader;
mod walk;

use clap::Parser;
use harness::{Workload, measure, report, targets};
use std::{error::Error, path::PathBuf, process::ExitCode, time::Duration};

/// Times behaviour trees and state machines that play the same games. Fails if any plays differently.
#[derive(Parser)]
struct Options {
    /// Spend less time on each row
    #[arg(long)]
    quick: bool,
    /// Also write `workload,agents,contender,ns` to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Run only these workloads
    #[arg(short, long, value_delimiter = ',')]
    workload: Vec<String>,
    /// The populations to run
    #[arg(short, long, value_delimiter = ',', default_value = "1,100,10000,200000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    agents: Vec<u32>,
    /// Run only these contenders
    #[arg(short, long, value_delimiter = ',')]
    contender: Vec<String>,
    /// Play exactly this many rounds, however long they take: for profilers
    #[arg(short, long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn workloads() -> Vec<Workload> {
    vec![
        guard::workload(),
        soldier::workload(),
        asleep::four::workload(),
        asleep::forty::workload(),
        asleep::four_hundred::workload(),
        churn::workload(),
        storm::workload(),
        deep::workload(),
        town::workload(),
        trader::workload(),
    ]
}

/// Refuses a filter that names something unknown, which would otherwise run nothing and pass.
fn check_names(kind: &str, wanted: &[String], mut known: Vec<&str>) -> Result<(), String> {
    known.sort_unstable();
    known.dedup();
    match wanted.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(format!("no {kind} `{name}`: choose from {}", known.join(", "))),
        None => Ok(()),
    }
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let chosen = |filter: &[String], name: &str| filter.is_empty() || filter.iter().any(|wanted| wanted == name);
    let mut workloads = workloads();
    check_names("workload", &options.workload, workloads.iter().map(|w| w.name).collect())?;
    workloads.retain(|workload| chosen(&options.workload, workload.name));
    let contenders = workloads.iter().flat_map(|w| &w.contenders).map(|c| c.name);
    check_names("contender", &options.contender, contenders.collect())?;
    for workload in &mut workloads {
        workload.contenders.retain(|contender| chosen(&options.contender, contender.name));
    }

    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let effort = match (options.rounds, options.quick) {
        (Some(rounds), _) => measure::Effort { rounds, time: Duration::ZERO },
        (None, true) => measure::Effort { rounds: 2, time: Duration::from_millis(120) },
        (None, false) => measure::Effort { rounds: 15, time: Duration::from_millis(1500) },
    };
    let csv = options.csv.as_ref().map(csv::Writer::from_path).transpose()?;
    let mut results = measure::Results::default();
    for workload in &workloads {
        results.add(workload, &options.agents, effort)?;
    }
    report::print(&results);
    targets::print(&results);
    if let Some(csv) = csv {
        report::write_csv(&results, csv)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    // `cargo test --benches` passes no arguments and does not optimise, so it only compares the counters.
    let options = match std::env::args_os().len() {
        1 => Options::parse_from(["peers", "--agents=100", "--rounds=1"]),
        _ => Options::parse(),
    };
    match run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
