include!("../cast.rs");

tree! {
    struct Guard(squad: &mut Board<Squad>) {
        Heal(squad, 1), // error
    }
}

fn run(bb: &mut Board<Squad>) {
    Heal::new().tick(Duration::ZERO, bb, 1); // error
}
