//! Prints each game's name and counters, as the host plays it.

use games::{Game, HandGuard, Squad, TreeGuard, Zoo};

fn main() {
    for (name, [first, second]) in
        [("tree", TreeGuard::play()), ("hand", HandGuard::play()), ("crowd", Squad::play()), ("zoo", Zoo::play())]
    {
        println!("{name} {first} {second}");
    }
}
