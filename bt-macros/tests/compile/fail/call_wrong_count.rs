include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            Heal(bb), // error
            Heal(bb, 1, 2), // error
            MoveTo::new(1)(body), // error
            MoveTo::new(1)(body, 1.0, 2.0), // error
        }
    }
}
