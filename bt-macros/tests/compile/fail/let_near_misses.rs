include!("../cast.rs");

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        selector {
            #[when(Some(enemy) = bb.enemy)] // error
            enemy > 1,
            #[when(if let Some(enemy) = bb.enemy)] // error
            enemy > 1,
            #[when(let Some(enemy) == bb.enemy)] // error
            enemy > 1,
            #[when(let Some(enemy) = bb.enemy if enemy > 1)] // error
            enemy > 1,
            #[when(bb.health > 1 || let Some(enemy) = bb.enemy)] // error
            enemy > 1,
            #[when(bb.health > 1 && let Some(enemy) = bb.enemy, abort = self, notify = value)] // error
            enemy > 1,
            #[repeat_while(let Some(enemy) = bb.enemy)] // error
            enemy > 1,
            #[when(let Some(enemy) = bb.enemy && enemy > 1 || bb.health > 1)] // error
            enemy > 1,
            until(bb.enemy.is_some() && bb.health = 1), // error
        }
    }
}
