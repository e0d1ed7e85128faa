include!("../cast.rs");

mod vault {
    #[derive(bt_core::Blackboard)]
    pub struct Vault { code: Option<u8> }
}

tree! {
    struct Thief(bb: &Board<vault::Vault>) {
        selector {
            bb.code.is_some(), // error
            #[when(let Some(code) = bb.code)] // error
            code > 1,
        }
    }
}
