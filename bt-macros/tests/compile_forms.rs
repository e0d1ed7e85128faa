//! The ordinary forms, in edition 2024. `compile/renamed` has them in edition 2021, under another dependency name.
#![forbid(warnings, unused)]
#![deny(clippy::pedantic)]

extern crate bt_core as library;

#[path = "compile/forms/mod.rs"]
pub mod forms;
