include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(let Some(enemy) = bb.enemi, abort = both)] // error
            bb.seen.push(enemy),
            #[when(bb.helth < 20, abort = both, notify = value)] // error
            wait(1s),
            #[on(noise = bb.inbx)] // error
            bb.health = noise,
            match bb.mod_ { // error
                Mood::Calm => true,
                Mood::Angry(by) => by > 2,
            }
        }
    }
}
