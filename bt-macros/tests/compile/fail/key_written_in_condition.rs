include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        selector {
            #[when(bb.seen.pop().is_some())] // error
            true,
            #[when(bb.health = 0)] // error
            true,
            until({ bb.health -= 1; bb.health == 0 }), // error
            until(std::mem::take(&mut body.speed) > 1.0), // error
        }
    }
}
