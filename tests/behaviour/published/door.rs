//! The door of BehaviorTree.CPP's tutorial on subtrees.

use crate::rig::*;

struct Door {
    open: bool,
    /// How many more picks the lock withstands.
    lock: u8,
}

impl Door {
    fn pull(&mut self, what: &str, log: &mut Log) -> bool {
        log.say(what);
        self.open = self.lock == 0;
        self.open
    }
}

tree! {
    struct ForceDoor(door: &mut Door, log: &mut Log) {
        selector {
            door.pull("open", log),
            #[retry(5)] { door.lock -= 1; door.pull("pick", log) },
            { door.lock = 0; door.pull("smash", log) },
        }
    }
}

tree! {
    struct CrossDoor(door: &mut Door, log: &mut Log) {
        sequence { selector { door.open, ForceDoor(door, log) }, log.say("pass") }
    }
}

fn cross(mut door: Door) -> String {
    let (mut tree, mut log) = (CrossDoor::new(), Log::default());
    let result = (0..10).map(|_| tree.tick(ms(10), &mut door, &mut log)).find(|&status| status != Status::Running);
    log.after(result.unwrap())
}

#[test]
fn an_open_or_unlocked_door_needs_no_force() {
    assert_eq!(cross(Door { open: true, lock: 0 }), "pass, Success");
    assert_eq!(cross(Door { open: false, lock: 0 }), "open, pass, Success");
}

#[test]
fn a_lock_that_gives_on_the_fifth_try_is_not_smashed() {
    assert_eq!(cross(Door { open: false, lock: 5 }), "open, pick, pick, pick, pick, pick, pass, Success");
}

#[test]
fn a_stronger_lock_is() {
    assert_eq!(cross(Door { open: false, lock: 6 }), "open, pick, pick, pick, pick, pick, smash, pass, Success");
}
