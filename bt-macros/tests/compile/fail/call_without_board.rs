include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            Heal(body, 1), // error
            Heal(1, bb), // error
        }
    }
}
