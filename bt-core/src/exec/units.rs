//! Where the pieces of a large tree are compiled.
//!
//! rustc puts a trait's default method in the codegen unit of its `Self`'s module. `tree!` deals the pieces out among
//! the modules here, so that they are optimised side by side. There are as many as a release build has units.

use super::env::Vars;
use super::{Context, Env, Run, Shape, Site, TicksOf};
use crate::Rng;

pub trait Unit {
    /// Whether a piece has functions of its own.
    const APART: bool = true;

    /// Runs `code` in such a function. Only as parameters are the parts of an `Env` known not to overlap.
    #[inline(never)]
    #[allow(clippy::too_many_arguments)]
    fn call<'e, X: Site, C: Context, Lane, Data, Out>(
        lane: Lane,
        data: Data,
        run: &'e mut Run<TicksOf<C>, X::Word>,
        memory: &'e mut <C::Tree as Shape>::Memory,
        args: &'e mut C::Args,
        listener: &'e mut X::Listener,
        rng: &'e mut Rng,
        vars: <C::Vars as Vars>::Ref<'e>,
        code: impl FnOnce(Lane, Data, &mut Env<'e, X, C>) -> Out,
    ) -> Out {
        code(lane, data, &mut Env { run, listener, rng, memory, args, vars })
    }
}

/// In the functions of the piece above.
pub struct Inlined;

impl Unit for Inlined {
    const APART: bool = false;
}

macro_rules! units {
    ($($module:ident)*) => {$(
        pub mod $module {
            pub struct Apart;

            impl super::Unit for Apart {}
        }
    )*};
}

units!(m0 m1 m2 m3 m4 m5 m6 m7 m8 m9 m10 m11 m12 m13 m14 m15);
