//! Times `cargo check`, a debug build and a release build of programs with a tree of 100, 1,000 and 10,000 nodes.

#[path = "table.rs"]
mod table;

use clap::Parser;
use std::{error::Error, fs, path::Path, process::Command, time::Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times the building of generated trees. Dependencies are built beforehand, and nothing is built incrementally.
#[derive(Parser)]
struct Options {
    /// The sizes of tree to build
    #[arg(short, long, value_delimiter = ',', default_value = "100,1000,10000")]
    nodes: Vec<usize>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

const BUILDS: [(&str, &[&str]); 3] =
    [("check", &["check"]), ("debug", &["build"]), ("release", &["build", "--release"])];

const PAIRS: usize = 41;

/// Nested selectors of eight over `branches`.
fn selector(branches: &[String]) -> String {
    if let [only] = branches {
        return only.clone();
    }
    let children: Vec<_> = branches.chunks(branches.len().div_ceil(8)).map(selector).collect();
    format!("selector {{ {} }}", children.join(",\n"))
}

/// A module whose `run` ticks a tree of about this many nodes, attributes included, spread over this many `subtrees`.
/// With no nodes, it has no tree, keys or task.
fn module(nodes: usize, subtrees: usize) -> String {
    if nodes == 0 {
        return "pub fn run() {}".to_owned();
    }
    // Each branch is five nodes, and there is a selector for about every five branches.
    let branch = |n: usize| {
        let (read, written, value) = (n % 8, (n + 3) % 8, n % 200);
        format!(
            "#[when(bb.k{read} > {value}, abort = both)] sequence {{ Walk({value})(steps), wait({n}ms), bb.k{written} = {value} }}"
        )
    };
    let tree = |name: &str, branches: &[String]| {
        format!("tree! {{ struct {name}(bb: &mut Board<Keys>, steps: &mut u32) {{ {} }} }}\n", selector(branches))
    };
    let (mut branches, mut trees): (Vec<_>, _) = ((0..(nodes * 10).div_ceil(52)).map(branch).collect(), String::new());
    if subtrees > 0 {
        let parts = branches.chunks(branches.len().div_ceil(subtrees)).enumerate().map(|(index, part)| {
            trees += &tree(&format!("Part{index}"), part);
            format!("Part{index}(bb, steps)")
        });
        branches = parts.collect();
    }
    trees += &tree("Agent", &branches);
    format!(
        "use bt_core::prelude::*;
        #[derive(Blackboard, Default)]
        struct Keys {{ k0: u8, k1: u8, k2: u8, k3: u8, k4: u8, k5: u8, k6: u8, k7: u8 }}
        struct Walk(u8);
        #[task]
        impl Walk {{
            fn tick(&mut self, steps: &mut u32) -> Status {{
                *steps += 1;
                self.0 = self.0.saturating_sub(1);
                if self.0 == 0 {{ Status::Success }} else {{ Status::Running }}
            }}
        }}
        {trees}
        pub fn run() {{
            let mut agent = (Agent::new(), Board::new(Keys::default()), 0);
            let (tree, bb, steps) = std::hint::black_box(&mut agent);
            tree.tick(Duration::from_millis(20), bb, steps);
        }}"
    )
}

/// A package whose `main.rs` has the module `generated`.
struct Package(std::path::PathBuf);

impl Package {
    fn new(name: &str, dependencies: &str, main: &str) -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(folder.join("src"))?;
        let manifest =
            format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependencies}");
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::write(folder.join("src/main.rs"), format!("{main}\nmod generated;"))?;
        Ok(Self(folder))
    }

    /// The seconds of the fastest of several builds. A long build is not repeated.
    fn time(&self, nodes: usize, build: &[&str]) -> Result<f64> {
        let (mut best, mut total) = (f64::MAX, 0.0);
        while total < 3.0 {
            let seconds = self.build(&module(nodes, 0), build)?;
            (best, total) = (best.min(seconds), total + seconds);
        }
        Ok(best)
    }

    fn build(&self, module: &str, build: &[&str]) -> Result<f64> {
        fs::write(self.0.join("src/generated.rs"), module)?;
        let (mut cargo, began) = (Command::new(env!("CARGO")), Instant::now());
        let output = cargo.args(build).env("CARGO_INCREMENTAL", "0").current_dir(&self.0).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(began.elapsed().as_secs_f64())
    }
}

fn main() -> Result<()> {
    // `cargo test --benches` passes no arguments, and wants no timing.
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = |folder: &str| format!("path = {:?}", root.join(folder));

    let bare = Package::new("bare", &format!("bt-core = {{ {} }}", path("bt-core")), "fn main() { generated::run() }")?;
    let mut rows = Vec::new();
    for (name, build) in BUILDS {
        bare.build(&module(0, 0), build)?;
        let (without, mut row) = (bare.time(0, build)?, vec![name.to_owned()]);
        row.push(format!("{without:.2}"));
        for &nodes in &options.nodes {
            let with = bare.time(nodes, build)?;
            row.push(format!("{with:.2} ({:.2})", (with - without) * 1e3 / nodes as f64));
        }
        rows.push(row);
    }
    let header = ["nodes".to_owned(), "0".to_owned()].into_iter().chain(options.nodes.iter().map(usize::to_string));
    table::print("Seconds to build a program that is only a tree (and milliseconds for each node)", header, &rows);

    let dependencies = format!(
        "bt-core = {{ {}, features = ['navmesh', 'record'] }}\nexamples-common = {{ {} }}\nclap = {{ version = '4', features = ['derive'] }}",
        path("bt-core"),
        path("examples/common"),
    );
    let sources = root.join("examples/stealth");
    let game = Package::new("game", &dependencies, &fs::read_to_string(sources.join("stealth.rs"))?)?;
    for source in fs::read_dir(sources)? {
        let source = source?;
        fs::copy(source.path(), game.0.join("src").join(source.file_name()))?;
    }
    let check = |nodes, subtrees| game.build(&module(nodes, subtrees), &["check"]);
    check(0, 0)?;
    println!();
    for (subtrees, what) in [(0, "A tree of 100 nodes"), (4, "The same as a root and four subtrees")] {
        // The difference is small, so the two take turns, and the pair with the middle ratio counts.
        let pairs = (0..PAIRS).map(|_| Ok((check(0, 0)?, check(100, subtrees)?)));
        let mut pairs = pairs.collect::<Result<Vec<_>>>()?;
        pairs.sort_by(|one, other| (one.1 / one.0).total_cmp(&(other.1 / other.0)));
        let (without, with) = pairs[PAIRS / 2];
        let added = 100.0 * (with / without - 1.0);
        println!("{what} takes the stealth example's check from {without:.3} s to {with:.3} s: {added:.0}% more");
    }
    Ok(())
}
