//! Draws the results of the `peers` benchmark: one panel for each population, one dot for each contender.

use clap::Parser;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::{error::Error, path::PathBuf};

/// Draws the file that `cargo bench --bench peers -- --csv FILE` writes.
#[derive(Parser)]
struct Options {
    /// The results
    csv: PathBuf,
    /// The picture to write
    #[arg(default_value = "docs/performance.svg")]
    svg: PathBuf,
}

/// A workload, a population, a contender and its nanoseconds.
type Cell = (String, u32, String, f64);

/// The library's contenders are filled, and the others hollow. The colours are Okabe and Ito's, which stay distinct
/// for colour-blind readers.
const CONTENDERS: [(&str, RGBColor, bool); 6] = [
    ("tree", RGBColor(0, 114, 178), true),
    ("crowd", RGBColor(0, 158, 115), true),
    ("hand", RGBColor(0, 0, 0), false),
    ("tuned", RGBColor(150, 150, 150), false),
    ("bhv", RGBColor(230, 159, 0), false),
    ("bonsai", RGBColor(204, 121, 167), false),
];
const WIDTH: u32 = 960;
const HEADER: u32 = 64;
const ROW: u32 = 24;

fn dot(colour: RGBColor, filled: bool) -> ShapeStyle {
    ShapeStyle { color: colour.into(), filled, stroke_width: 2 }
}

fn text(size: u32, anchor: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size)).pos(Pos::new(anchor, VPos::Center))
}

/// The different values, in the order in which they first appear.
fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.fold(Vec::new(), |mut seen, value| {
        if !seen.contains(&value) {
            seen.push(value);
        }
        seen
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let cells: Vec<Cell> = csv::Reader::from_path(&options.csv)?.deserialize().collect::<Result<_, _>>()?;
    if cells.is_empty() || !cells.iter().all(|cell| cell.3.is_normal() && cell.3 > 0.0) {
        return Err("the file must hold at least one time, and only times above zero".into());
    }
    let workloads = distinct(cells.iter().map(|cell| cell.0.as_str()));
    let populations = distinct(cells.iter().map(|cell| cell.1));
    let times = || cells.iter().map(|cell| cell.3);
    let range = times().fold(f64::MAX, f64::min) / 1.5..times().fold(0.0, f64::max) * 1.5;

    let grid = (populations.len().div_ceil(2), populations.len().min(2));
    let height = HEADER + grid.0 as u32 * (workloads.len() as u32 * ROW + 70);
    let page = SVGBackend::new(&options.svg, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (header, panels) = page.split_vertically(HEADER);
    let centre = WIDTH as i32 / 2;
    let title = "Nanoseconds for one agent's tick (logarithmic; further left is faster)";
    header.draw_text(title, &text(21, HPos::Center), (centre, 18))?;
    for (x, (name, colour, filled)) in (centre - 260..).step_by(92).zip(CONTENDERS) {
        header.draw(&Circle::new((x, 48), 5, dot(colour, filled)))?;
        header.draw_text(name, &text(17, HPos::Left), (x + 11, 48))?;
    }

    for (panel, &agents) in panels.split_evenly(grid).iter().zip(&populations) {
        let rows = workloads.len() as f64;
        let mut chart = ChartBuilder::on(panel)
            .caption(if agents == 1 { "1 agent".to_owned() } else { format!("{agents} agents") }, ("sans-serif", 19))
            .margin(10)
            .margin_left(90)
            .x_label_area_size(24)
            .build_cartesian_2d(range.clone().log_scale(), 0.5 - rows..0.5)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .light_line_style(TRANSPARENT)
            .x_labels(6)
            .x_label_formatter(&|ns| ns.to_string())
            .label_style(("sans-serif", 15))
            .draw()?;
        for (row, &workload) in workloads.iter().enumerate() {
            let y = -(row as f64);
            let label = Text::new(workload.to_owned(), (-8, 0), text(16, HPos::Right));
            chart.draw_series([EmptyElement::at((range.start, y)) + label])?;
            chart.draw_series([PathElement::new([(range.start, y), (range.end, y)], BLACK.mix(0.1))])?;
            for (name, colour, filled) in CONTENDERS {
                let found = cells.iter().filter(|cell| (&*cell.0, cell.1, &*cell.2) == (workload, agents, name));
                chart.draw_series(found.map(|cell| Circle::new((cell.3, y), 5, dot(colour, filled))))?;
            }
        }
    }
    Ok(page.present()?)
}
