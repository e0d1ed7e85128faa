//! How the benchmarks print their results.

use comfy_table::{CellAlignment, Table, presets};

/// Prints a Markdown table, without the columns that are empty. All but the first are aligned to the right.
pub fn print(title: &str, header: impl IntoIterator<Item = impl ToString>, rows: &[Vec<String>]) {
    if rows.is_empty() {
        return;
    }
    let filled = |(column, _): &(usize, String)| rows.iter().any(|row| !row[*column].is_empty());
    let kept = |cells: Vec<String>| cells.into_iter().enumerate().filter(filled).map(|(_, cell)| cell);
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(kept(header.into_iter().map(|name| name.to_string()).collect()));
    table.add_rows(rows.iter().cloned().map(kept));
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    println!("\n{title}\n\n{table}");
}
