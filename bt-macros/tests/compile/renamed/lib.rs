//! The ordinary forms, in edition 2021 and under another dependency name.
#![forbid(warnings, unused)]
#![deny(clippy::pedantic)]

#[cfg(test)]
#[path = "../forms/mod.rs"]
pub mod forms;
