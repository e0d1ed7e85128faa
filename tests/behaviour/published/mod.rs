//! The behaviour of four well-known trees from other libraries' tutorials.

mod door;
mod guard;
mod melee;
mod navigation;
