//! The tables of times and sizes, and the CSV file.

use super::measure::{MEMORY_LIMIT, Results};
use crate::table;
use std::fs::File;

const CONTENDERS: [&str; 8] = ["tree", "tree32", "crowd", "crowd2", "hand", "tuned", "bhv", "bonsai"];
const RATIOS: [(&str, &str); 6] =
    [("tree", "peer"), ("tree", "hand"), ("tree", "tuned"), ("crowd", "peer"), ("crowd", "hand"), ("crowd", "tuned")];

pub fn print(results: &Results) {
    let figure = |value: Option<f64>| value.map(|value| format!("{value:.2}")).unwrap_or_default();
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for row in &results.rows {
        let label = [row.workload.to_owned(), row.agents.to_string()];
        times.push([&label[..], &CONTENDERS.map(|name| figure(row.time(name)))].concat());
        ratios.push([&label[..], &RATIOS.map(|(ours, other)| figure(row.speedup(ours, other)))].concat());
    }
    let label = ["workload", "agents"];
    table::print("Nanoseconds for one agent's tick", label.into_iter().chain(CONTENDERS), &times);
    for (workload, agents, contender) in &results.too_large {
        println!("\n`{contender}` is left out of {workload} x {agents}: it needs over {} GiB.", MEMORY_LIMIT >> 30);
    }
    ratios.retain(|row| row[label.len()..].iter().any(|cell| !cell.is_empty()));
    let names = RATIOS.map(|(ours, other)| format!("{ours} v {other}"));
    table::print("Times as fast (`peer` is the faster one)", label.map(String::from).into_iter().chain(names), &ratios);

    let sizes = results.bytes.iter().map(|(workload, bytes)| {
        let size = |name| bytes.iter().find(|(n, _)| *n == name).map(|(_, size)| size.to_string()).unwrap_or_default();
        [workload.to_string()].into_iter().chain(CONTENDERS.map(size)).collect()
    });
    let header = ["workload"].into_iter().chain(CONTENDERS);
    table::print("Bytes for one agent, with its keys, its body and its heap", header, &sizes.collect::<Vec<_>>());
}

pub fn write_csv(results: &Results, mut csv: csv::Writer<File>) -> csv::Result<()> {
    csv.write_record(["workload", "agents", "contender", "ns"])?;
    for row in &results.rows {
        for (contender, ns) in &row.ns {
            csv.write_record([row.workload, &row.agents.to_string(), contender, &format!("{ns:.3}")])?;
        }
    }
    Ok(csv.flush()?)
}
