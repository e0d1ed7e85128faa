include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            Heal(bb), // error
            MoveTo::new(1)(body), // error
            match bb.mood { Mood::Calm => true }, // error
            std::mem::swap(&mut bb.health, &mut bb.health), // error
        }
    }
}
