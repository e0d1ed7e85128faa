// What every case may use.

use bt_core::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Mood { Calm, Angry(u8) }

struct Route(Vec<u8>);

#[derive(Blackboard)]
struct Memory { health: u8, enemy: Option<u32>, mood: Mood, route: Route, seen: Vec<u32>, inbox: Inbox<u8, 2> }

#[derive(Blackboard)]
struct Squad { alarm: bool }

struct Body { speed: f32 }

struct MoveTo(u8);

#[task]
impl MoveTo {
    fn new(goal: u8) -> Self { Self(goal) }
    fn tick(&mut self, body: &mut Body, pace: f32) { body.speed = pace }
}

tree! { struct Heal(bb: &mut Board<Memory>, by: u8) { bb.health += by } }

fn main() {}
