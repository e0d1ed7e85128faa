//! Each mistake gives one error, on its own line, that names nothing generated.
//!
//! A case marks each line that is to be reported with `// error`. After a change to a message, run this with
//! `TRYBUILD=overwrite`, and read the new output.

use std::fs;

#[test]
fn mistakes_give_the_saved_errors() {
    trybuild::TestCases::new().compile_fail("tests/compile/fail/*.rs");
}

#[test]
fn the_saved_errors_are_one_to_a_mistake_and_name_nothing_generated() {
    let files = fs::read_dir("tests/compile/fail").unwrap().map(|entry| entry.unwrap().path());
    for case in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let source = fs::read_to_string(&case).unwrap();
        let output = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let marked = source.lines().zip(1..).filter(|(line, _)| line.ends_with("// error")).map(|(_, number)| number);

        let lines: Vec<_> = output.lines().collect();
        let reports = lines.windows(2).filter(|pair| pair[0].starts_with("error") || pair[0].starts_with("warning"));
        let line_number = |pair: &[&str]| pair[1].rsplit(':').nth(1).and_then(|number| number.parse().ok());
        let mut reported: Vec<usize> = reports.map(|pair| line_number(pair).unwrap_or(0)).collect();
        reported.sort_unstable();

        assert_eq!(reported, marked.collect::<Vec<_>>(), "{}", case.display());
        assert!(!output.contains("__"), "{} names something generated", case.display());
    }
}
