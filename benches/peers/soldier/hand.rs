//! The soldier as a state machine, and the timers that the peers borrow from it.

use super::game::{Body, Branch, Memory, fire, tire, track};

/// The frame counters that outlive a state.
#[derive(Default)]
pub struct Timers {
    now: u32,
    /// The ticks that pass before the next call of each root service.
    perceive: u8,
    tire: u8,
    /// The frame in which the fight's service is due. Zero is before its first run.
    track: u32,
    /// The frames in which the cooldowns end.
    ready: [u32; 3],
    /// The cooldown that starts when the present branch is left.
    in_use: Option<Cooldown>,
}

#[derive(Clone, Copy)]
pub enum Cooldown {
    Grenade,
    Challenge,
    Report,
}

impl Timers {
    /// Begins a frame, and runs the root's services.
    #[inline]
    pub fn begin(&mut self, bb: &mut Memory, body: &mut Body) {
        self.now += 1;
        if self.perceive == 0 {
            self.perceive = 10;
            bb.perceive(body);
            if self.tire == 0 {
                self.tire = 5;
                tire(&mut bb.fatigue);
            }
            self.tire -= 1;
        }
        self.perceive -= 1;
    }

    /// Runs the fight's service, if it is due. It keeps its beat unless it is a whole period late.
    #[inline]
    pub fn track(&mut self, bb: &mut Memory, body: &mut Body) {
        if self.now >= self.track {
            track(&mut bb.range, body);
            self.track = if self.track > 0 && self.track + 5 > self.now { self.track } else { self.now } + 5;
        }
    }

    /// Claims a cooldown until the next [`Self::release`], if it is ready.
    #[inline]
    pub fn claim(&mut self, cooldown: Cooldown) -> bool {
        self.release();
        let ready = self.now >= self.ready[cooldown as usize];
        self.in_use = ready.then_some(cooldown);
        ready
    }

    #[inline]
    pub fn release(&mut self) {
        if let Some(cooldown) = self.in_use.take() {
            self.ready[cooldown as usize] = self.now + [300, 400, 500][cooldown as usize];
        }
    }

    /// Shouts at a noise, unless it has done so lately.
    #[inline]
    pub fn challenge(&mut self, body: &mut Body) {
        body.shouts += u32::from(self.claim(Cooldown::Challenge));
        self.release();
    }
}

/// The states that walk come first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum State {
    Dive,
    ToCover,
    ToMedic,
    Lunge,
    Duck,
    ToCrate,
    Advance,
    ToNoise,
    Sweep,
    ToBunk,
    Outward,
    Homeward,
    #[default]
    Pause,
    Prone,
    Bandage,
    Treated,
    Load,
    Restock,
    WindUp,
    Crouch,
    Listen,
    Sleep,
    Watch,
}

#[derive(Default)]
pub struct Hand {
    timers: Timers,
    branch: Option<Branch>,
    in_melee: bool,
    state: State,
    left: u8,
    /// The sweeps still to begin, or the ticks into a round of covering fire.
    count: u8,
}

impl Hand {
    #[inline(always)]
    pub fn tick(&mut self, bb: &mut Memory, body: &mut Body) {
        self.timers.begin(bb, body);
        let branch = bb.branch();
        if self.branch != Some(branch) {
            return self.choose(bb, body);
        }
        if branch == Branch::Fight {
            self.timers.track(bb, body);
            if self.in_melee != (bb.range < 3) {
                return self.choose(bb, body);
            }
        }
        self.left -= 1;
        body.steps += u32::from(self.state < State::Pause);
        if matches!(self.state, State::Advance | State::Crouch) && (self.left > 0 || self.state == State::Advance) {
            self.cover(bb, body);
        }
        if self.left == 0 {
            self.move_on(bb, body);
        }
    }

    /// The parallel's background: 8 frames of aim, a shot, and 5 frames of recoil.
    fn cover(&mut self, bb: &mut Memory, body: &mut Body) {
        self.count = if self.count == 12 { 0 } else { self.count + 1 };
        if self.count == 8 && bb.ammo > 0 {
            fire(&mut bb.ammo, body);
        }
    }

    fn move_on(&mut self, bb: &mut Memory, body: &mut Body) {
        use State::*;
        match self.state {
            Dive => return self.wait(Prone, 30),
            ToCover => return self.wait(Bandage, 50),
            ToMedic => return self.wait(Treated, 100),
            Duck => return self.wait(Load, 40),
            ToCrate => return self.wait(Restock, 25),
            Advance => return self.wait(Crouch, 25),
            Sweep => return self.wait(Listen, 20),
            ToBunk => return self.wait(Sleep, 200),
            Outward => return self.wait(Watch, 100),
            Watch => return self.walk(Homeward, 50, body),
            Homeward => return self.wait(Pause, 50),
            Lunge => {
                body.blows += 1;
                return self.wait(Pause, 20);
            }
            WindUp => {
                body.grenades += 1;
                return self.wait(Pause, 15);
            }
            ToNoise | Listen if self.count > 0 => {
                self.count -= 1;
                return self.walk(Sweep, 6, body);
            }
            ToNoise | Listen => bb.noise = false,
            Prone => bb.danger = false,
            Bandage => (bb.medkits, bb.health) = (bb.medkits - 1, 100),
            Treated => (bb.medkits, bb.health) = (2, 100),
            Load => (bb.magazines, bb.ammo) = (bb.magazines - 1, 8),
            Restock => bb.magazines = 3,
            Sleep => bb.fatigue = 0,
            Pause | Crouch => {}
        }
        self.choose(bb, body);
    }

    fn choose(&mut self, bb: &mut Memory, body: &mut Body) {
        self.timers.release();
        let branch = bb.branch();
        self.branch = Some(branch);
        match branch {
            Branch::Dodge => {
                body.shouts += 1;
                self.walk(State::Dive, 12, body);
            }
            Branch::Recover if bb.medkits > 0 => self.walk(State::ToCover, 20, body),
            Branch::Recover => {
                body.shouts += 1;
                self.walk(State::ToMedic, 60, body);
            }
            Branch::Fight => self.fight(bb, body),
            Branch::Search => {
                self.timers.challenge(body);
                self.count = 3;
                self.walk(State::ToNoise, 30, body);
            }
            Branch::Routine if bb.fatigue > 30 => self.walk(State::ToBunk, 35, body),
            Branch::Routine if self.timers.claim(Cooldown::Report) => {
                body.shouts += 1;
                self.wait(State::Pause, 50);
            }
            Branch::Routine => self.walk(State::Outward, 50, body),
        }
    }

    fn fight(&mut self, bb: &mut Memory, body: &mut Body) {
        self.timers.track(bb, body);
        self.in_melee = bb.range < 3;
        if self.in_melee {
            self.walk(State::Lunge, 4, body);
        } else if bb.ammo == 0 && bb.magazines > 0 {
            self.walk(State::Duck, 8, body);
        } else if bb.ammo == 0 {
            body.shouts += 1;
            self.walk(State::ToCrate, 40, body);
        } else if bb.range > 12 && self.timers.claim(Cooldown::Grenade) {
            body.shouts += 1;
            self.wait(State::WindUp, 25);
        } else {
            self.count = 0;
            self.walk(State::Advance, 25, body);
        }
    }

    fn wait(&mut self, state: State, frames: u8) {
        (self.state, self.left) = (state, frames);
    }

    /// The first step is taken at once.
    fn walk(&mut self, state: State, ticks: u8, body: &mut Body) {
        body.steps += 1;
        self.wait(state, ticks - 1);
    }
}
