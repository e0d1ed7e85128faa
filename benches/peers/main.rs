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

/// Whether to compile a workload. `PEERS_ONLY=guard,town` leaves out the others, which makes a rebuild much faster.
const fn is_built(name: &str) -> bool {
    let Some(list) = option_env!("PEERS_ONLY") else { return true };
    let (mut list, mut rest) = (list.as_bytes(), Some(name.as_bytes()));
    loop {
        (list, rest) = match (list, rest) {
            ([] | [b',', ..], Some([])) => return true,
            ([], _) => return false,
            ([b',', list @ ..], _) => (list, Some(name.as_bytes())),
            ([letter, list @ ..], Some([wanted, rest @ ..])) if *letter == *wanted => (list, Some(rest)),
            ([_, list @ ..], _) => (list, None),
        };
    }
}

fn workloads() -> Vec<Workload> {
    let mut workloads = Vec::new();
    macro_rules! add {
        ($($name:literal => $workload:path,)*) => {$(
            if const { is_built($name) } {
                workloads.push($workload($name));
            }
        )*};
    }
    add! {
        "guard" => guard::workload,
        "soldier" => soldier::workload,
        "asleep4" => asleep::four::workload,
        "asleep40" => asleep::forty::workload,
        "asleep400" => asleep::four_hundred::workload,
        "churn" => churn::workload,
        "storm" => storm::workload,
        "deep" => deep::workload,
        "town" => town::workload,
        "trader" => trader::workload,
    }
    workloads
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
    if workloads.is_empty() {
        return Err("PEERS_ONLY names no workload".into());
    }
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
    let create = |path: &PathBuf| csv::Writer::from_path(path).map_err(|error| format!("{}: {error}", path.display()));
    let csv = options.csv.as_ref().map(create).transpose()?;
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
