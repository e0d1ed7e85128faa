include!("../cast.rs");

tree! { struct Ping() { sequence { wait(1s), Pong() } } } // error
tree! { struct Pong() { sequence { wait(1s), Ping() } } } // error
