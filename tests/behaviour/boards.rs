//! No reader misses a write, however it was made.

use crate::rig::*;

tree! { #[derive(Clone)] struct Await(bb: &Board<Memory>) { until(bb.a) } }

fn asleep_on(bb: &Board<Memory>) -> Await {
    let mut tree = Await::new();
    assert_eq!((tree.tick(ms(0), bb), tree.next_wake()), (Status::Running, None));
    tree
}

fn raised() -> Memory {
    Memory { a: true, ..Memory::default() }
}

#[test]
fn every_way_to_write_a_board_wakes_every_tree_and_watcher() {
    let writes: [fn(&mut Board<Memory>); 7] = [
        |bb| assert!(bb.set(Memory::A, true)),
        |bb| *bb.get_mut(Memory::A) = true,
        |bb| bb.values_mut().a = true,
        |bb| assert!(!bb.replace(raised()).a),
        |bb| *bb = Board::new(raised()),
        |bb| {
            let mut other = Board::new(raised());
            std::mem::swap(bb, &mut other);
            assert!(!other.a);
        },
        |bb| bb.clone_from(&Board::new(raised())),
    ];
    for (way, write) in writes.iter().enumerate() {
        let mut bb = Board::default();
        let (mut trees, mut watcher) = ([asleep_on(&bb), asleep_on(&bb)], Watcher::of(&bb));
        write(&mut bb);
        assert_eq!(trees.each_mut().map(|tree| tree.tick(ms(0), &bb)), [Status::Success; 2], "way {way}");
        assert!(watcher.changes(&bb).contains(Memory::A), "way {way}");
    }
}

#[test]
fn a_write_is_not_lost_among_any_number_of_others() {
    for others in (0..40).chain([255, 256, 65_535, 65_536]) {
        let mut bb = Board::default();
        let mut tree = asleep_on(&bb);
        bb.set(Memory::A, true);
        (0..others).for_each(|_| *bb.get_mut(Memory::N) ^= 1);
        assert_eq!(tree.tick(ms(0), &bb), Status::Success, "{others} others");
    }
}

#[test]
fn a_tree_notices_a_clone_that_has_had_as_many_writes() {
    let mut bb = Board::<Memory>::default();
    let mut clone = bb.clone();
    bb.set(Memory::B, true);
    clone.set(Memory::A, true);
    let mut tree = asleep_on(&bb);
    assert_eq!(tree.clone().tick(ms(0), &clone), Status::Success);
    assert_eq!(tree.tick(ms(0), &clone), Status::Success);
}

#[test]
fn a_tree_notices_a_board_that_was_rolled_back() {
    let mut bb = Board::new(raised());
    let saved = bb.clone();
    bb.set(Memory::A, false);
    let mut tree = asleep_on(&bb);
    bb = saved;
    bb.set(Memory::B, true);
    assert_eq!(tree.tick(ms(0), &bb), Status::Success);
}

#[test]
fn a_tree_cloned_with_its_board_goes_its_own_way() {
    let bb = Board::default();
    let mut tree = asleep_on(&bb);
    let (mut twin, mut twin_bb) = (tree.clone(), bb.clone());
    twin_bb.set(Memory::A, true);
    assert_eq!((tree.tick(ms(0), &bb), twin.tick(ms(0), &twin_bb)), (Status::Running, Status::Success));
}

#[test]
fn a_watcher_names_the_keys_that_trees_and_game_code_wrote() {
    let mut rig = rig! { |bb, log| bb.n = u8::from(bb.b) };
    let mut watcher = Watcher::of(&rig.bb);
    rig.set(Memory::C, true).tick(0);
    assert_eq!(watcher.changes(&rig.bb).names().collect::<Vec<_>>(), ["c", "n"]);
    assert!(watcher.changes(&rig.bb).is_empty());
}

#[derive(Blackboard, Default)]
struct Bag {
    items: Vec<u8>,
    pair: (u8, [u8; 2]),
}

/// Each leaf must fell the guard above it, and wake another tree on the same board.
macro_rules! writes {
    ($($name:ident |$bb:ident| $leaf:tt)*) => {$(
        #[test]
        fn $name() {
            tree! { struct Spoiled($bb: &Board<Bag>) { until(!$bb.items.is_empty() || $bb.pair != (0, [0; 2])) } }
            tree! {
                struct Writer($bb: &mut Board<Bag>) {
                    #[when($bb.items.is_empty() && $bb.pair == (0, [0; 2]), abort = self)]
                    sequence { $leaf, idle }
                }
            }
            let (mut other, mut bb) = (Spoiled::new(), Board::<Bag>::default());
            assert_eq!(other.tick(ms(0), &bb), Status::Running);
            assert_eq!(Writer::new().tick(ms(0), &mut bb), Status::Failure);
            assert_eq!(other.tick(ms(0), &bb), Status::Success);
        }
    )*};
}

fn stock(bb: &mut Board<Bag>) {
    bb.get_mut(Bag::ITEMS).push(1);
}

macro_rules! bump {
    ($place:expr) => {
        $place += 1
    };
}

writes! {
    a_method_call_is_a_write |bb| { bb.items.push(bb.items.len() as u8) }
    an_assignment_to_a_part_is_a_write |bb| { bb.pair.1[1] |= 4 }
    a_destructuring_assignment_is_a_write |bb| { (bb.pair.0, _) = (1, 2) }
    a_mutable_borrow_is_a_write |bb| { _ = std::mem::replace(&mut bb.pair.0, 1) }
    a_loop_over_a_key_is_a_write |bb| { for part in &mut bb.pair.1 { *part = 1 } }
    a_ref_mut_pattern_is_a_write |bb| { let (ref mut first, _) = bb.pair; *first = 1; }
    a_closures_write_is_a_write |bb| { (1..3).for_each(|item| bb.items.push(item)) }
    a_macros_write_is_a_write |bb| { bump!(bb.pair.0) }
    a_write_before_an_early_exit_is_a_write |bb| { bb.pair.0 = 1; if bb.items.is_empty() { return; } bb.items.clear() }
    a_write_through_the_whole_board_is_a_write |bb| { stock(bb) }
    replacing_the_board_inside_a_tick_is_a_write |bb| { *bb = Board::new(Bag { items: vec![1], pair: (0, [0; 2]) }) }
}

#[test]
fn a_key_can_be_of_any_type() {
    struct Opaque(u8);
    #[derive(Blackboard)]
    struct Odd<T> {
        opaque: Opaque,
        action: Box<dyn FnMut() -> u8>,
        r#type: T,
    }
    tree! {
        struct User(bb: &mut Board<Odd<&'static str>>) {
            #[when(bb.opaque.0 == 0 && !bb.r#type.is_empty(), abort = self)]
            sequence { bb.opaque = Opaque((bb.action)()), idle }
        }
    }
    let mut bb = Board::new(Odd { opaque: Opaque(0), action: Box::new(|| 7), r#type: "scout" });
    assert_eq!((User::new().tick(ms(0), &mut bb), bb.opaque.0), (Status::Failure, 7));
}

/// A board of flags with these names, and a tree that watches each in turn, beside a second board.
macro_rules! watches_every_key {
    ($name:ident: $($key:ident)*; $($watched:ident = $field:ident)*) => {
        #[test]
        fn $name() {
            #[derive(Blackboard, Default)]
            struct Wide { $($key: bool,)* }
            tree! { struct Inner(bb: &Board<Wide>, other: &Board<Memory>) { sequence { $(until(bb.$watched),)* until(other.a) } } }
            tree! { struct Outer(other: &Board<Memory>, bb: &Board<Wide>) { Inner(bb, other) } }

            let (mut tree, mut other, mut bb) = (Outer::new(), Board::<Memory>::default(), Board::<Wide>::default());
            let mut watcher = Watcher::of(&bb);
            for key in [$(Wide::$field),*] {
                assert_eq!((tree.tick(ms(0), &other, &bb), tree.next_wake()), (Status::Running, None));
                assert!(!tree.is_due(ms(0), &other, &bb));
                bb.set(key, true);
                assert!(tree.is_due(ms(0), &other, &bb), "{key:?}");
                assert!(watcher.changes(&bb).contains(key), "{key:?}");
            }
            assert_eq!(tree.tick(ms(0), &other, &bb), Status::Running);
            other.set(Memory::A, true);
            assert_eq!(tree.tick(ms(0), &other, &bb), Status::Success);
        }
    };
}

watches_every_key! { a_board_can_have_70_keys:
    k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 k10 k11 k12 k13 k14 k15 k16 k17 k18 k19 k20 k21 k22 k23 k24 k25 k26 k27 k28 k29 k30
    k31 k32 k33 k34 k35 k36 k37 k38 k39 k40 k41 k42 k43 k44 k45 k46 k47 k48 k49 k50 k51 k52 k53 k54 k55 k56 k57 k58 k59
    k60 k61 k62 k63 k64 k65 k66 k67 k68 k69;
    k0 = K0 k28 = K28 k29 = K29 k49 = K49 k50 = K50 k60 = K60 k61 = K61 k64 = K64 k69 = K69
}

watches_every_key! { a_board_can_have_300_keys:
    k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 k10 k11 k12 k13 k14 k15 k16 k17 k18 k19 k20 k21 k22 k23 k24 k25 k26 k27 k28 k29 k30
    k31 k32 k33 k34 k35 k36 k37 k38 k39 k40 k41 k42 k43 k44 k45 k46 k47 k48 k49 k50 k51 k52 k53 k54 k55 k56 k57 k58 k59
    k60 k61 k62 k63 k64 k65 k66 k67 k68 k69 k70 k71 k72 k73 k74 k75 k76 k77 k78 k79 k80 k81 k82 k83 k84 k85 k86 k87 k88
    k89 k90 k91 k92 k93 k94 k95 k96 k97 k98 k99 k100 k101 k102 k103 k104 k105 k106 k107 k108 k109 k110 k111 k112 k113
    k114 k115 k116 k117 k118 k119 k120 k121 k122 k123 k124 k125 k126 k127 k128 k129 k130 k131 k132 k133 k134 k135 k136
    k137 k138 k139 k140 k141 k142 k143 k144 k145 k146 k147 k148 k149 k150 k151 k152 k153 k154 k155 k156 k157 k158 k159
    k160 k161 k162 k163 k164 k165 k166 k167 k168 k169 k170 k171 k172 k173 k174 k175 k176 k177 k178 k179 k180 k181 k182
    k183 k184 k185 k186 k187 k188 k189 k190 k191 k192 k193 k194 k195 k196 k197 k198 k199 k200 k201 k202 k203 k204 k205
    k206 k207 k208 k209 k210 k211 k212 k213 k214 k215 k216 k217 k218 k219 k220 k221 k222 k223 k224 k225 k226 k227 k228
    k229 k230 k231 k232 k233 k234 k235 k236 k237 k238 k239 k240 k241 k242 k243 k244 k245 k246 k247 k248 k249 k250 k251
    k252 k253 k254 k255 k256 k257 k258 k259 k260 k261 k262 k263 k264 k265 k266 k267 k268 k269 k270 k271 k272 k273 k274
    k275 k276 k277 k278 k279 k280 k281 k282 k283 k284 k285 k286 k287 k288 k289 k290 k291 k292 k293 k294 k295 k296 k297
    k298 k299;
    k0 = K0 k61 = K61 k122 = K122 k254 = K254 k255 = K255 k256 = K256 k299 = K299
}
