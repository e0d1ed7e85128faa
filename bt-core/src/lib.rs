//! Event-driven behaviour trees, compiled.
#![no_std]
