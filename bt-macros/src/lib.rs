//! The macros of `bt-core`.
