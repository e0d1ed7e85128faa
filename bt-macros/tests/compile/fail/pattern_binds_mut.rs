include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        sequence {
            #[when(let Some(mut enemy) = bb.enemy)] // error
            enemy += 1,
            #[on(mut noise = bb.inbox)] // error
            noise += 1,
            match bb.mood {
                Mood::Angry(ref mut rage) => *rage += 1, // error
                Mood::Calm => true,
            }
        }
    }
}
