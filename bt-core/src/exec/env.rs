//! What a node is given, and its way to the user's expressions.

use super::mask::{Mask, Purpose, Uses};
use super::writes::{Writes, catch_up, changes};
use super::{Boards, KeptOf, Lend, Op, Run, Shape, Site, info};
use crate::clock::Clock;
use crate::inspect::{Event, KeySet, Listener, NodeRef, Reason};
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

pub(crate) type ClockOf<C> = <<C as Context>::Tree as Shape>::Clock;
pub(crate) type TicksOf<C> = <ClockOf<C> as Clock>::Ticks;

/// What one of the user's expressions is given.
pub struct Scope<'s, C: Context> {
    pub args: &'s mut C::Args,
    pub vars: <C::Vars as Vars>::Ref<'s>,
    pub kept: &'s mut KeptOf<C::Tree>,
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
            rng: &mut self.run.rng,
        }
    }

    /// The same, with one more variable in scope.
    #[inline(always)]
    pub(crate) fn with<'v, T: 'static>(
        &'v mut self,
        var: &'v mut T,
    ) -> Env<'v, X, Ctx<C::Tree, C::Args, (T, C::Vars)>> {
        let vars = (var, C::Vars::reborrow(&mut self.vars));
        Env { run: self.run, listener: self.listener, memory: self.memory, args: self.args, vars }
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
        let keys = const { Uses::of(C::Tree::INFO, info::<C::Tree>(ID).writes, Purpose::Write).at(X::LINK, true) };
        let before = self.begin(ID, const { Writes::of(info::<C::Tree>(ID).writes) }, keys);
        let out = E::eval(self.scope());
        self.end(ID, before);
        out
    }

    /// Calls a hook of the node `ID`, with the arguments that the hook names.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn hook<const ID: u16, E: Lend<C, T>, T, O: Op<T, ClockOf<C>>>(&mut self, op: O) -> Option<O::Out> {
        let keys = const {
            Uses::of_args(C::Tree::INFO, info::<C::Tree>(ID).args, O::NAMED, Purpose::Write).at(X::LINK, true)
        };
        let before = self.begin(ID, const { Writes::of_args(info::<C::Tree>(ID).args, O::NAMED) }, keys);
        let out = E::lend(self.scope(), op);
        self.end(ID, before);
        out
    }

    /// Records writes before they are made, so that a panic hides none. Gives the cursors that `end` needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin(&mut self, id: u16, writes: Writes, keys: Mask) -> Option<<C::Tree as Shape>::Cursors> {
        if writes.any {
            writes.record(self.args);
        }
        self.wrote(id, keys);
        if !writes.lends {
            return None;
        }
        let mut cursors = <C::Tree as Shape>::Cursors::BLANK;
        catch_up(&mut cursors, self.args);
        Some(cursors)
    }

    #[inline(always)]
    fn end(&mut self, id: u16, before: Option<<C::Tree as Shape>::Cursors>) {
        if let Some(cursors) = before {
            let keys = changes::<X>(&cursors, |board| self.args.record(board)).1;
            self.wrote(id, keys);
        }
    }

    #[inline(always)]
    fn wrote(&mut self, id: u16, mask: Mask) {
        if mask != 0 {
            self.run.wrote(mask);
            if X::Listener::ON {
                self.listener.event(Event::Write { by: Some(Self::node(id)), keys: KeySet { root: X::ROOT, mask } });
            }
        }
    }

    #[inline(always)]
    pub(crate) fn node(id: u16) -> NodeRef {
        NodeRef { link: X::LINK, id }
    }

    #[inline(always)]
    pub(crate) fn trace(&mut self, id: u16, event: fn(NodeRef) -> Event) {
        if X::Listener::ON {
            self.listener.event(event(Self::node(id)));
        }
    }

    #[inline(always)]
    pub(crate) fn trace_exit(&mut self, id: u16, outcome: Outcome) {
        if X::Listener::ON {
            self.listener.event(Event::Exit(Self::node(id), outcome));
        }
    }

    #[inline(always)]
    pub(crate) fn trace_abort(&mut self, id: u16, reason: Reason) {
        if X::Listener::ON {
            self.listener.event(Event::Abort { by: Self::node(id), reason });
        }
    }
}
