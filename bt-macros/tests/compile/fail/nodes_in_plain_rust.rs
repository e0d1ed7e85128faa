include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            if bb.health > 1 { Heal(bb, 1) }, // error
            if bb.health > 1 { wait(1s) } else { idle }, // error
            if bb.health > 1 { bb.health = 1, body.speed = 0.0 }, // error
            loop { wait(1s) }, // error
            while bb.health > 1 { MoveTo::new(1)(body, 1.0); }, // error
            { bb.health = 1; Heal(bb, 1) }, // error
            #[when(bb.health > 1)]
            { wait(1s), bb.health = 1 }, // error
        }
    }
}
