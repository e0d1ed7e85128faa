//! This package owns the tests, examples and benchmarks. The library is `bt-core`.

#[cfg(doctest)]
#[doc = include_str!("../docs/senses.md")]
struct Senses;

#[cfg(doctest)]
#[doc = include_str!("../docs/saving.md")]
struct Saving;
