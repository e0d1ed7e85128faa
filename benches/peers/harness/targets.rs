//! The project's goals for speed and size, set against a run. A miss is reported, and does not fail the run.

use super::measure::Results;
use crate::guard::{Guard, game::Memory, integer::Guard32};
use crate::table;
use bt_core::prelude::*;

/// A workload, a population, a contender, its rival, and how many times as fast the contender should be.
const SPEEDUPS: [(&str, u32, &str, &str, f64); 9] = [
    ("guard", 200_000, "crowd", "peer", 20.0),
    ("soldier", 200_000, "crowd", "peer", 20.0),
    ("guard", 10_000, "tree", "hand", 1.0),
    ("guard", 10_000, "crowd", "hand", 2.0),
    ("soldier", 10_000, "crowd", "hand", 1.5),
    ("soldier", 10_000, "crowd", "bhv", 13.0),
    ("town", 200_000, "crowd", "hand", 8.0),
    ("guard", 200_000, "crowd2", "crowd", 1.7),
    ("soldier", 200_000, "crowd2", "crowd", 1.7),
];

/// The workloads in which `tree` should be twice as fast as either peer, at every population.
const TWICE_THE_PEERS: [&str; 5] = ["guard", "soldier", "churn", "storm", "deep"];

/// The targets whose cells were run.
#[derive(Default)]
struct Verdicts(Vec<Vec<String>>);

impl Verdicts {
    fn add(&mut self, what: String, goal: String, measured: f64, met: bool) {
        let measured = ((measured * 100.0).round() / 100.0).to_string();
        self.0.push(vec![what, goal, measured, if met { "met" } else { "MISSED" }.to_owned()]);
    }

    fn speedup(&mut self, results: &Results, (workload, agents, ours, other, goal): (&str, u32, &str, &str, f64)) {
        if let Some(ratio) = results.row(workload, agents).and_then(|row| row.speedup(ours, other)) {
            let what = format!("{workload} x {agents}: {ours}, times as fast as {other}");
            self.add(what, format!(">= {goal}"), ratio, ratio >= goal);
        }
    }

    fn at_most(&mut self, what: impl Into<String>, goal: f64, measured: Option<f64>) {
        if let Some(measured) = measured {
            self.add(what.into(), format!("<= {goal}"), measured, measured <= goal);
        }
    }
}

pub fn print(results: &Results) {
    let mut verdicts = Verdicts::default();
    for row in results.rows.iter().filter(|row| TWICE_THE_PEERS.contains(&row.workload)) {
        verdicts.speedup(results, (row.workload, row.agents, "tree", "peer", 2.0));
    }
    for target in SPEEDUPS {
        verdicts.speedup(results, target);
    }
    let alone = results.row("guard", 1).and_then(|row| row.speedup("hand", "tree"));
    verdicts.at_most("guard x 1: tree's time over hand's", 1.4, alone);
    let behind = results.row("guard", 10_000).and_then(|row| row.speedup("tuned", "crowd"));
    verdicts.at_most("guard x 10000: crowd's time over tuned's", 1.2, behind);
    for many in results.rows.iter().filter(|row| row.workload == "asleep400") {
        let few = results.row("asleep4", many.agents).and_then(|row| row.time("tree"));
        let growth = many.time("tree").zip(few).map(|(many, few)| many / few);
        verdicts.at_most(format!("asleep x {}: tree's time with 400 observers over 4", many.agents), 1.5, growth);
    }
    let record = size_of::<Board<Memory>>() - size_of::<Memory>();
    verdicts.at_most("guard: bytes in the tree", 48.0, Some(size_of::<Guard>() as f64));
    verdicts.at_most("guard: bytes in the tree, with an integer clock", 32.0, Some(size_of::<Guard32>() as f64));
    verdicts.at_most("guard: bytes in the board's record", 12.0, Some(record as f64));
    table::print("Targets", ["target", "goal", "measured", "verdict"], &verdicts.0);
}
