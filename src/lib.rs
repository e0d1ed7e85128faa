//! This package owns the tests, examples and benchmarks. The library is `bt-core`.

#[cfg(doctest)]
#[doc = include_str!("../docs/senses.md")]
struct Senses;

#[cfg(doctest)]
#[doc = include_str!("../docs/saving.md")]
struct Saving;

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
struct Debugging;

#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
struct Testing;

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/crowds.md")]
struct Crowds;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedded.md")]
struct Embedded;

#[cfg(doctest)]
#[doc = include_str!("../docs/language.md")]
struct Language;

#[cfg(doctest)]
#[doc = include_str!("../docs/rules.md")]
struct Rules;

#[cfg(doctest)]
#[doc = include_str!("../docs/unreal.md")]
struct Unreal;

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;
