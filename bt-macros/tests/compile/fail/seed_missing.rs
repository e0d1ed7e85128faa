include!("../cast.rs");

tree! { struct Dice() { random { true, false } } }

fn roll() {
    let _ = Dice::new(); // error
}
