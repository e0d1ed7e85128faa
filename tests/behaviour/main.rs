//! The rules of the language, a module for each topic. A test is a tree, a stimulus and the expected trace.

#[macro_use]
mod rig;

mod aborting;
mod boards;
mod chance;
mod composites;
mod cooldowns;
mod events;
mod guards;
mod hooks;
mod integer_clock;
mod loops;
mod matching;
mod odd_values;
mod parallels;
mod published;
mod reach;
mod reports;
mod scopes;
mod services;
mod sleeping;
mod slots;
mod subtrees;
mod ticks;
mod time;
mod values;
