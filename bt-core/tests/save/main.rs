//! Saving, loading and cloning running trees.

mod damage;
mod exactness;
mod fingerprints;
mod fixtures;
mod game;
mod keys;
#[cfg(feature = "spatial")]
mod stock;
mod trees;
