include!("../cast.rs");

tree! { struct Watch(bb: &mut Board<Memory>, goal: &Key<Option<u32>>) { bb.health = goal.is_some().into() } }
tree! { struct Copy(bb: &Board<Memory>, to: &mut Key<u8>) { *to = bb.health } }

tree! {
    struct Guard(bb: &mut Board<Memory>) {
        sequence {
            Watch(bb, &bb.enemy), // error
            Copy(&bb, &mut bb.health), // error
        }
    }
}
