include!("../cast.rs");

#[derive(Blackboard)]
struct Captain {
    #[blackboard(base)]
    squad: Squad,
    alarm: u8, // error
}
