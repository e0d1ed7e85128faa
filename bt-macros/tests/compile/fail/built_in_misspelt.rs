include!("../cast.rs");

fn wait(_: &mut Body) {}

tree! {
    #[clok(u32)] // error
    struct Counted() { wait(5) }
}

tree! {
    struct Guard(bb: &mut Board<Memory>, body: &mut Body) {
        sequence {
            Selector { #[when(bb.health > 1, abort = both)] true, idle }, // error
            Random { #[weight(2)] true, false }, // error
            #[Cooldown(1s, after = success)] // error
            true,
            sequence(true, wait(1s)), // error
            repeat(3) { true }, // error
            when(let Some(enemy) = bb.enemy) { enemy > 1 }, // error
            #[selector] // error
            true,
            wait(body), // error
            idel, // error
        }
    }
}

tree! {
    struct Capitals() {
        Sequence { // error
            Wait(1s), // error
            #[Cooldown(1s)] // error
            true,
        }
    }
}
