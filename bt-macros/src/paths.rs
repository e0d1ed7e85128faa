//! How the output names `bt-core`.

use proc_macro2::TokenStream;
use quote::quote;

/// The crate. The path is relative, as the prelude gives a renamed dependency this name too.
pub fn core() -> TokenStream {
    quote!(bt_core)
}

/// Makes `__bt` name the hidden module that holds everything that the output needs, and brings in the probes.
pub fn import() -> TokenStream {
    let core = core();
    quote!(use #core::__private::{self as __bt, Otherwise as _};)
}

/// The number by which a key's type is found from its name: FNV-1a.
pub fn key_hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
