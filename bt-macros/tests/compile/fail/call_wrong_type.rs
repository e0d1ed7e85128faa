include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            Heal(bb, "all"), // error
            MoveTo::new(1)(body, true), // error
            MoveTo::new("home")(body, 1.0), // error
            MoveTo::new(1)(bb, 1.0), // error
        }
    }
}
