include!("../cast.rs");

#[derive(Default)]
struct Swap;

#[task]
impl Swap {
    fn tick(&mut self, one: &mut u8, other: &mut u8) { std::mem::swap(one, other) }
}

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        sequence {
            std::mem::swap(&mut bb.health, &mut bb.health), // error
            Swap(&mut bb.health, &mut bb.health), // error
        }
    }
}
