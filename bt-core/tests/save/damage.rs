//! A damaged save is refused, or at the least does no harm.

use crate::game::{Brain, Game, for_each_tree};
use crate::trees::{Memory, Sentry};
use bt_core::save::{Attempt, Refusal, fingerprint};
use bt_core::{Rng, prelude::*};
use serde_json::{Value, json};

/// Games at many points of their runs.
fn games<T: Brain>() -> impl Iterator<Item = Game<T>> {
    (0..24).map(|seed| {
        let mut game = Game::new(seed);
        game.run(3 * seed as usize);
        game
    })
}

fn items(tree: &impl Brain) -> Vec<Value> {
    serde_json::from_value(json!(tree)).unwrap()
}

/// Puts the checksum right, as the manual defines it.
fn sealed(mut items: Vec<Value>) -> Value {
    items.pop();
    let bytes: Vec<_> = items.iter().filter_map(Value::as_u64).flat_map(u64::to_le_bytes).collect();
    items.push(json!(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes)));
    items.into()
}

fn refusal<T: for<'de> serde::Deserialize<'de>>(save: Value) -> String {
    serde_json::from_value::<T>(save).err().expect("a refusal").to_string()
}

#[test]
fn any_changed_or_missing_number_is_refused() {
    fn check<T: Brain>() {
        for game in games::<T>() {
            let items = items(&game.brain);
            for (index, item) in items.iter().enumerate() {
                for flip in item.as_u64().iter().flat_map(|number| [number ^ 1, number ^ 4, number ^ 1 << 40]) {
                    let mut changed = items.clone();
                    changed[index] = json!(flip);
                    refusal::<T>(changed.into());
                }
                refusal::<T>([&items[..index], &items[index + 1..]].concat().into());
                assert_eq!(refusal::<T>(items[..index].into()), "the save is damaged: it ends early");
            }
        }
    }
    for_each_tree!(check);
}

#[test]
fn an_edit_with_a_right_checksum_never_breaks_a_later_tick() {
    fn check<T: Brain>() {
        let (mut dice, mut loaded, mut refused) = (Rng::seeded(0), 0, 0);
        for game in games::<T>() {
            let items = items(&game.brain);
            assert_eq!(sealed(items.clone()), json!(game.brain));
            for _ in 0..300 {
                let mut edited = items.clone();
                for _ in 0..=dice.below(3) {
                    let item = &mut edited[2 + dice.below(items.len() as u32 - 2) as usize];
                    let Some(old) = item.as_u64() else { continue };
                    let near = old.wrapping_add(dice.below(7).into()).wrapping_sub(3);
                    let choices = [near, near, dice.below(4).into(), dice.below(128).into(), 255, dice.next_u64()];
                    *item = json!(choices[dice.below(6) as usize]);
                }
                match serde_json::from_value(sealed(edited)) {
                    Ok(brain) => loaded += Game::<T> { brain, ..game.clone() }.run(12).len().min(1),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(loaded > 500 && refused > 500, "{loaded} loaded, {refused} refused");
    }
    for_each_tree!(check);
}

#[test]
fn a_flipped_bit_in_postcard_is_refused_unless_it_is_in_the_game_s_own_value() {
    fn check<T: Brain>() {
        let numbers = |tree: &T| items(tree).iter().map(Value::as_u64).collect::<Vec<_>>();
        for game in games::<T>() {
            let bytes = postcard::to_allocvec(&game.brain).unwrap();
            for bit in 0..8 * bytes.len() {
                let mut flipped = bytes.clone();
                flipped[bit / 8] ^= 1 << (bit % 8);
                if let Ok(brain) = postcard::from_bytes::<T>(&flipped) {
                    assert_eq!(numbers(&brain), numbers(&game.brain));
                }
            }
        }
    }
    for_each_tree!(check);
}

tree! {
    #[derive(Debug, serde::Deserialize)]
    struct Small() { sequence { wait(1s), #[repeat(2)] idle, race { idle, idle }, utility { #[score(1)] idle, #[score(2)] idle } } }
}

/// A save of `Small` with this root lane.
fn small(lane: &[u64]) -> Value {
    let head = [1, fingerprint::<Small>().into(), 0, 1, 0, 0];
    sealed(head.iter().chain(lane).chain(&[0, 0]).map(|number| json!(number)).collect())
}

#[test]
fn a_position_must_agree_with_the_tree_and_with_the_state() {
    for sound in
        [&[6, 0, 1, 99][..], &[12, 0, 2, 2, 0], &[15, 0, 3, 1, 1, 0, 18, 0, 0, 0, 21, 0, 0], &[27, 0, 4, 1, 0, 1, 0]]
    {
        serde_json::from_value::<Small>(small(sound)).unwrap();
    }
    let (position, state) = ("a position does not fit the tree", "a node's state does not fit the position");
    for (lane, sign) in [
        (&[32, 0, 0][..], position),
        (&[6, 5, 1, 99], position),
        (&[15, 0, 3, 1, 1, 0, 21, 0, 0, 0, 21, 0, 0], position),
        (&[18, 0, 3, 1, 1, 0, 18, 0, 0, 0, 21, 0, 0], position),
        (&[12, 0, 0], state),
        (&[12, 0, 1, 99], state),
        (&[0, 0, 1, 99], state),
        (&[27, 0, 4, 1, 1, 1, 0], "an order does not list each child once"),
    ] {
        assert_eq!(refusal::<Small>(small(lane)), format!("the save is damaged: {sign}"), "{lane:?}");
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut game = games::<Sentry>().last().unwrap();
    let (before, mut items) = (game.brain.clone(), items(&games::<Sentry>().nth(5).unwrap().brain));
    *items.last_mut().unwrap() = json!(0);
    let error = serde::Deserialize::deserialize_in_place(Value::from(items), &mut game.brain).unwrap_err();
    assert_eq!(error.to_string(), "the save is damaged: its checksum is wrong");
    assert_eq!(game.brain, before);
}

#[test]
fn the_boards_load_after_a_refusal() {
    let game = games::<Sentry>().last().unwrap();
    let patched: Game<Attempt<Small>> = serde_json::from_value(json!(game)).unwrap();
    let (expected, found) = (fingerprint::<Small>(), fingerprint::<Sentry>());
    assert_eq!(patched.brain.0.unwrap_err(), Refusal::OtherTree { tree: "Small", expected, found });
    assert_eq!((patched.bb, patched.squad), (game.bb.clone(), game.squad.clone()));

    // Postcard cannot skip a tree, and what follows it must not be misread.
    assert!(postcard::from_bytes::<Game<Attempt<Small>>>(&postcard::to_allocvec(&game).unwrap()).is_err());
}

#[test]
fn a_later_format_is_named() {
    let message = "the save has format 2, and this release of bt-core reads format 1";
    assert_eq!(refusal::<Sentry>(json!([2, "anything"])), message);
    let mut board = json!(Board::<Memory>::default());
    board["format"] = json!(2);
    assert_eq!(refusal::<Board<Memory>>(board), message);
}

#[test]
fn a_board_s_damaged_record_is_refused() {
    let mut board = json!(Board::<Memory>::default());
    board["writes"]["recent"][0] = json!(3);
    assert_eq!(refusal::<Board<Memory>>(board), "the save is damaged: its checksum is wrong");
}
