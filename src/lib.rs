//! This package owns the tests, examples and benchmarks. The library is `bt-core`.
