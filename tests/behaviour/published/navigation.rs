//! Nav2's navigation with replanning and recovery.

use crate::rig::*;

#[derive(Blackboard, Default)]
struct Robot {
    goal: u8,
    blocked: bool,
    arrived: bool,
    stuck: bool,
}

/// Runs its first child. After a failure it runs the second and tries again, at most this many times.
struct Recovering(u8);

#[composite]
impl Recovering {
    fn next(&mut self, turn: Turn) -> Next {
        match turn.last {
            None | Some((1, true)) => Next::Child(0),
            Some((0, false)) if self.0 > 0 => {
                self.0 -= 1;
                Next::Child(1)
            }
            Some((_, succeeded)) => succeeded.into(),
        }
    }
}

/// Runs one child, and the next one the next time.
#[derive(Default)]
struct InRotation;

#[composite]
impl InRotation {
    fn next(&mut self, turn: Turn, next: &mut usize) -> Next {
        match turn.last {
            None => Next::Child(std::mem::replace(next, (*next + 1) % turn.children)),
            Some((_, succeeded)) => succeeded.into(),
        }
    }
}

tree! {
    struct Recovery(bb: &Board<Robot>, log: &mut Log, name: &str) { sequence { log.say(name), wait(2s), !bb.stuck } }
}

tree! {
    struct Navigate(bb: &Board<Robot>, log: &mut Log) {
        #[keep(next: usize = 0)]
        Recovering(6)() {
            #[service(log.say(format!("plan {}", bb.goal)), every = 1s, on_entry, restart_timer)]
            #[when(!bb.blocked, abort = self)]
            until(bb.arrived),

            #[local(goal: u8 = bb.goal)]
            race {
                until(bb.goal != goal),
                InRotation(&mut next) {
                    Recovery(bb, log, "clear"),
                    Recovery(bb, log, "spin"),
                    Recovery(bb, log, "wait"),
                    Recovery(bb, log, "back up"),
                },
            },
        }
    }
}

/// What happens in each second, up to the result. `world` may write before each.
fn story(world: impl Fn(u64, &mut Board<Robot>) -> bool) -> Vec<String> {
    let (mut tree, mut bb, mut log, mut story) = (Navigate::new(), Board::default(), Log::default(), Vec::new());
    for second in 0..60 {
        world(second, &mut bb);
        let status = tree.tick_at(ms(second * 1000), &bb, &mut log);
        story.push(log.after(status));
        if status != Status::Running {
            break;
        }
    }
    story
}

#[test]
fn it_replans_each_second_until_it_arrives() {
    assert_eq!(story(|second, bb| bb.set(Robot::ARRIVED, second == 2)), ["plan 0", "plan 0", "plan 0, Success"]);
}

#[test]
fn it_takes_its_recoveries_in_rotation_and_gives_up_after_six() {
    let mut story = story(|_, bb| bb.set(Robot::BLOCKED, true));
    story.retain(|trace| !trace.is_empty());
    let expected = ["clear", "spin", "wait", "back up", "clear", "spin", "Failure"];
    assert_eq!(story, expected.map(|after| format!("plan 0, {after}")));
}

#[test]
fn a_failed_recovery_ends_it() {
    assert_eq!(
        story(|_, bb| bb.set(Robot::BLOCKED, true) & bb.set(Robot::STUCK, true)),
        ["plan 0, clear", "", "Failure"]
    );
}

#[test]
fn a_new_goal_cuts_a_recovery_short() {
    let story = story(|second, bb| {
        bb.set(Robot::BLOCKED, second == 0)
            | bb.set(Robot::GOAL, second.min(1) as u8)
            | bb.set(Robot::ARRIVED, second == 2)
    });
    assert_eq!(story, ["plan 0, clear", "plan 1", "plan 1, Success"]);
}
