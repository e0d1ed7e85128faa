//! What a node is given, and its way to the user's expressions.

use super::mask::{Mask, Purpose, Uses};
use super::writes::{Writes, catch_up, changes};
use super::{Boards, Lend, Op, Run, Shape, Site, info};
use crate::clock::Clock;
use crate::inspect::{Event, Listener, NodeRef, Reason};
use crate::state::{Blank, Store};
use crate::{Outcome, Rng};
use core::marker::PhantomData;

/// The variables in scope: `()`, or the innermost and the rest.
pub trait Vars: 'static {
    type Ref<'v>;
    fn reborrow<'v>(vars: &'v mut Self::Ref<'_>) -> Self::Ref<'v>;
}

impl Vars for () {
    type Ref<'v> = ();

    #[inline(always)]
    fn reborrow((): &mut ()) {}
}

impl<T: 'static, V: Vars> Vars for (T, V) {
    type Ref<'v> = (&'v mut T, V::Ref<'v>);

    #[inline(always)]
    fn reborrow<'v>(vars: &'v mut Self::Ref<'_>) -> Self::Ref<'v> {
        (vars.0, V::reborrow(&mut vars.1))
    }
}

/// What a node's expressions can name.
pub trait Context {
    type Tree: Shape;
    type Args: Boards;
    type Vars: Vars;
}

pub struct Ctx<T, A, V>(PhantomData<(T, A, V)>);

impl<T: Shape, A: Boards, V: Vars> Context for Ctx<T, A, V> {
    type Tree = T;
    type Args = A;
    type Vars = V;
}

/// The context `C`, with one more variable.
pub(crate) type Inner<C, T> = Ctx<<C as Context>::Tree, <C as Context>::Args, (T, <C as Context>::Vars)>;
pub(crate) type ClockOf<C> = <<C as Context>::Tree as Shape>::Clock;
pub(crate) type TicksOf<C> = <ClockOf<C> as Clock>::Ticks;

/// What one of the user's expressions is given.
pub struct Scope<'s, C: Context> {
    pub args: &'s mut C::Args,
    pub vars: <C::Vars as Vars>::Ref<'s>,
    pub kept: &'s mut <C::Tree as Shape>::Kept,
    pub dt: TicksOf<C>,
    pub now: TicksOf<C>,
    pub rng: &'s mut Rng,
}

/// One of the user's expressions. It gives `None` if a `?` in it left early, and its node then fails.
pub trait Eval<C: Context, Out> {
    fn eval(scope: Scope<'_, C>) -> Option<Out>;
}

/// Everything that a node works with, apart from its lane and run state.
pub struct Env<'e, X: Site, C: Context> {
    pub(crate) run: &'e mut Run<TicksOf<C>, X::Word>,
    pub(crate) listener: &'e mut X::Listener,
    /// Apart from `run`, which can stay in registers only while no call is given a pointer into it.
    pub(crate) rng: &'e mut Rng,
    pub(crate) memory: &'e mut <C::Tree as Shape>::Memory,
    pub(crate) args: &'e mut C::Args,
    pub(crate) vars: <C::Vars as Vars>::Ref<'e>,
}

impl<X: Site, C: Context> Env<'_, X, C> {
    #[inline(always)]
    pub(crate) fn scope(&mut self) -> Scope<'_, C> {
        Scope {
            args: self.args,
            vars: C::Vars::reborrow(&mut self.vars),
            kept: self.memory.split().0,
            dt: self.run.unspent,
            now: self.run.now,
            rng: self.rng,
        }
    }

    /// The same, with one more variable in scope.
    #[inline(always)]
    pub(crate) fn with<'v, T: 'static>(&'v mut self, var: &'v mut T) -> Env<'v, X, Inner<C, T>> {
        let vars = (var, C::Vars::reborrow(&mut self.vars));
        Env { run: self.run, listener: self.listener, rng: self.rng, memory: self.memory, args: self.args, vars }
    }

    /// Evaluates a condition.
    #[inline(always)]
    pub(crate) fn test<E: Eval<C, bool>>(&mut self) -> bool {
        matches!(E::eval(self.scope()), Some(true))
    }

    /// Evaluates a duration, a count or the like. It can write no board, but its context may be a caller's key.
    #[inline(always)]
    pub(crate) fn read<const ID: u16, E: Eval<C, Out>, Out>(&mut self) -> Option<Out> {
        let keys =
            const { Uses::of(C::Tree::INFO, info::<C::Tree>(ID).writes, Purpose::Write).params().at(X::LINK, true) };
        self.wrote(ID, keys);
        E::eval(self.scope())
    }

    /// Evaluates the expression of the node `ID` that may write.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn eval<const ID: u16, E: Eval<C, Out>, Out>(&mut self) -> Option<Out> {
        let writes = const { &Writes::of(info::<C::Tree>(ID).writes, X::LINK) };
        if const { Writes::of(info::<C::Tree>(ID).writes, X::LINK).are_none() } {
            return E::eval(self.scope());
        }
        self.writing(ID, writes, E::eval)
    }

    /// The same for an assignment, whose keys are not worth comparing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn assign<const ID: u16, E: Eval<C, Out>, Out>(&mut self) -> Option<Out> {
        let writes = const { &Writes::of(info::<C::Tree>(ID).writes, X::LINK) };
        if const { Writes::of(info::<C::Tree>(ID).writes, X::LINK).lends } {
            return self.writing(ID, writes, E::eval);
        }
        writes.record(self.args);
        self.wrote(ID, writes.mask);
        E::eval(self.scope())
    }

    /// Calls a hook of the node `ID`, with the arguments that the hook names.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn hook<const ID: u16, E: Lend<C, T>, T, O: Op<T, ClockOf<C>>>(&mut self, op: O) -> Option<O::Out> {
        if const { Writes::of_args(info::<C::Tree>(ID).args, O::NAMED, X::LINK).are_none() } {
            return E::lend(self.scope(), op);
        }
        let writes = const { &Writes::of_args(info::<C::Tree>(ID).args, O::NAMED, X::LINK) };
        self.writing(
            ID,
            writes,
            #[inline(always)]
            |scope| E::lend(scope, op),
        )
    }

    /// Runs the user's code, and records what it wrote. A key that is a plain number counts only if it has changed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn writing<Out>(&mut self, id: u16, writes: &Writes, code: impl FnOnce(Scope<'_, C>) -> Out) -> Out {
        /// Records every write if the code panics.
        struct Unwinding<'a, 'e, X: Site, C: Context>(&'a mut Env<'e, X, C>, &'a Writes);

        impl<X: Site, C: Context> Drop for Unwinding<'_, '_, X, C> {
            #[inline(always)]
            fn drop(&mut self) {
                self.1.record(self.0.args);
            }
        }

        let (before, mut cursors) = (writes.values(self.args), <C::Tree as Shape>::Cursors::BLANK);
        if writes.lends {
            catch_up(&mut cursors, self.args);
        }
        let unwinding = Unwinding(self, writes);
        let out = code(unwinding.0.scope());
        core::mem::forget(unwinding);
        let mut keys = if writes.lends { changes::<X>(&cursors, |board| self.args.record(board)).1 } else { 0 };
        keys |= writes.record_changed(&before, self.args);
        self.wrote(id, keys);
        out
    }

    #[inline(always)]
    fn wrote(&mut self, id: u16, mask: Mask) {
        if mask != 0 {
            self.run.wrote(mask);
            if X::Listener::ON {
                self.listener.event(Event::Write { by: Some(X::node(id)), keys: X::keys(mask) });
            }
        }
    }

    #[inline(always)]
    pub(crate) fn trace(&mut self, id: u16, event: fn(NodeRef) -> Event) {
        if X::Listener::ON {
            self.listener.event(event(X::node(id)));
        }
    }

    #[inline(always)]
    pub(crate) fn trace_exit(&mut self, id: u16, outcome: Outcome) {
        if X::Listener::ON {
            self.listener.event(Event::Exit(X::node(id), outcome));
        }
    }

    #[inline(always)]
    pub(crate) fn trace_abort(&mut self, id: u16, reason: Reason) {
        if X::Listener::ON {
            self.listener.event(Event::Abort { by: X::node(id), reason });
        }
    }
}
