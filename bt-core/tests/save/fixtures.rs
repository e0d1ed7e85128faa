//! Saves that were written in format 1. Every later release must load them, so they are never written again.
//!
//! Each line of a `.jsonl` file is a game, with what it did in its next ticks. The `.postcard` file has the same.

use crate::game::{Brain, Game, for_each_tree};
use crate::trees::Log;

type Fixture<T> = (Game<T>, Vec<Log>);

fn read<T: Brain>(extension: &str) -> Vec<u8> {
    let name = T::INFO.name.to_lowercase();
    std::fs::read(format!("{}/tests/save/fixtures/{name}.1.{extension}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn from_json<T: Brain>() -> Vec<Fixture<T>> {
    serde_json::Deserializer::from_slice(&read::<T>("jsonl")).into_iter().map(Result::unwrap).collect()
}

#[test]
fn saves_of_format_1_load_and_go_on_as_they_did() {
    fn check<T: Brain>() {
        let fixtures = from_json::<T>();
        assert!(!fixtures.is_empty());
        assert_eq!(postcard::from_bytes::<Vec<Fixture<T>>>(&read::<T>("postcard")).unwrap(), fixtures);
        for (mut game, future) in fixtures {
            assert_eq!(game.run(future.len()), future);
        }
    }
    for_each_tree!(check);
}

#[test]
fn this_release_writes_format_1() {
    fn check<T: Brain>() {
        assert_eq!(postcard::to_allocvec(&from_json::<T>()).unwrap(), read::<T>("postcard"));
    }
    for_each_tree!(check);
}
