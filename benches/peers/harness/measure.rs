//! Times the contenders in turn, and checks that they played the same game.

use super::{PEERS, Population, Workload, heap};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A sample is at least this many agent-ticks: long enough to hold every state of a lone agent, and short enough to
/// fit between two interruptions.
const SAMPLE: u32 = 50_000;
/// A population that would be larger than this many bytes is left out.
pub const MEMORY_LIMIT: u64 = 4 << 30;
/// The population that is weighed: a power of two, so that no `Vec` has room to spare.
const WEIGHED: u32 = 4096;
/// The smallest population that is run on two threads.
const THREADED: u32 = 100_000;
/// How far a peer's counters may be from the reference.
const PEER_TOLERANCE: f64 = 0.02;

/// A row is played for at least this many rounds, and at least this long.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: u32,
    pub time: Duration,
}

/// One workload at one population.
pub struct Row {
    pub workload: &'static str,
    pub agents: u32,
    /// Each contender's best time for one agent's tick.
    pub ns: Vec<(&'static str, f64)>,
}

impl Row {
    /// The time of a contender, where `peer` is the faster of the peers. That needs both to have run.
    pub fn time(&self, contender: &str) -> Option<f64> {
        match contender {
            "peer" => Some(self.time(PEERS[0])?.min(self.time(PEERS[1])?)),
            _ => self.ns.iter().find(|(name, _)| *name == contender).map(|(_, ns)| *ns),
        }
    }

    /// How many times as fast `contender` is as `other`.
    pub fn speedup(&self, contender: &str, other: &str) -> Option<f64> {
        Some(self.time(other)? / self.time(contender)?)
    }
}

#[derive(Default)]
pub struct Results {
    pub rows: Vec<Row>,
    /// For each workload, each contender's bytes per agent.
    pub bytes: Vec<(&'static str, Vec<(&'static str, u64)>)>,
    /// The workload, population and contender of each cell that is over [`MEMORY_LIMIT`].
    pub too_large: Vec<(&'static str, u32, &'static str)>,
}

impl Results {
    pub fn add(&mut self, workload: &Workload, populations: &[u32], effort: Effort) -> Result<(), String> {
        let contenders = &workload.contenders;
        let bytes: Vec<_> =
            contenders.iter().map(|c| (c.name, heap::weigh(|| (c.spawn)(WEIGHED)) / u64::from(WEIGHED))).collect();
        for &agents in populations {
            let began = Instant::now();
            let mut players = Vec::new();
            for (contender, &(name, bytes)) in contenders.iter().zip(&bytes) {
                if bytes * u64::from(agents) > MEMORY_LIMIT {
                    self.too_large.push((workload.name, agents, name));
                } else if name != "crowd2" || agents >= THREADED {
                    players.push(Player { name, population: (contender.spawn)(agents), best: Duration::MAX });
                }
            }
            if players.is_empty() {
                continue;
            }
            // A block above the agents stops the allocator from giving their memory back to the system, which the next
            // row would spend seconds faulting in again.
            black_box(Vec::<u8>::with_capacity(100_000).leak());
            let frames = SAMPLE.div_ceil(agents).next_multiple_of(workload.beat);
            let played = play(&mut players, frames, effort);
            compare(&mut players).map_err(|error| format!("{} with {agents} agents: {error}", workload.name))?;
            let ticks = f64::from(frames) * f64::from(agents);
            let ns = players.into_iter().map(|p| (p.name, p.best.as_secs_f64() * 1e9 / ticks)).collect();
            self.rows.push(Row { workload: workload.name, agents, ns });
            eprintln!(
                "{} x {agents}: {} ticks each, {:.1?}",
                workload.name,
                played * u64::from(agents),
                began.elapsed()
            );
        }
        self.bytes.push((workload.name, bytes));
        Ok(())
    }

    pub fn row(&self, workload: &str, agents: u32) -> Option<&Row> {
        self.rows.iter().find(|row| row.workload == workload && row.agents == agents)
    }
}

struct Player {
    name: &'static str,
    population: Box<dyn Population>,
    best: Duration,
}

/// Returns the number of frames that each player has played.
fn play(players: &mut [Player], frames: u32, effort: Effort) -> u64 {
    // The previous player has emptied the caches and the branch predictor, so each sample follows an untimed run.
    let warm_up = frames.div_ceil(4);
    let began = Instant::now();
    let mut rounds = 0;
    while rounds < effort.rounds || began.elapsed() < effort.time {
        for player in &mut *players {
            player.population.play(warm_up);
            let start = Instant::now();
            player.population.play(frames);
            player.best = player.best.min(start.elapsed());
        }
        rounds += 1;
    }
    u64::from(rounds) * u64::from(warm_up + frames)
}

fn compare(players: &mut [Player]) -> Result<(), String> {
    for player in &mut *players {
        player.population.touch_all();
        player.population.frame(super::DT);
    }
    let (first, expected) = (players[0].name, players[0].population.counters());
    if expected.iter().all(|&count| count == 0) {
        return Err(format!("`{first}` did nothing"));
    }
    for player in &players[1..] {
        let counters = player.population.counters();
        let tolerance = if PEERS.contains(&player.name) { PEER_TOLERANCE } else { 0.0 };
        if counters.iter().zip(&expected).any(|(&got, &want)| got.abs_diff(want) as f64 > want as f64 * tolerance) {
            return Err(format!("`{}` counted {counters:?}, but `{first}` counted {expected:?}", player.name));
        }
    }
    Ok(())
}
