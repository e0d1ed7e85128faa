//! Writes the pages and diagrams that the browser tests load into the directory that it is given.

#[path = "../../examples/sentry/sentry.rs"]
mod sentry;

use bt_core::{inspect::TreeInfo, prelude::*, record::Recorder};
use std::{fs, io};

#[derive(Blackboard, Default)]
struct Notes {
    text: String,
    turn: u32,
}

fn say(text: &str) -> bool {
    !text.is_empty()
}

tree! {
    struct Hostile(bb: &mut Board<Notes>) {
        selector {
            #[when(bb.text == "</script><script>window.ran = 1</script><!--", abort = both)]
            idle,
            sequence {
                say("<img src=x onerror='window.ran = 1'> &amp; &#60; #60; <b>bold</b> ]]>"),
                say(r#"\N \G \\ \l \n " ") --> x; click n0 call f() %%{init: {}}%% }"#),
                say("`tick` **bold** _it_ [a](b) $$x^2$$ fa:fa-car style a:#f; <!-- data --> \u{1b}[2J"),
                say("two
lines, and ünïcödé 木"),
                idle,
            },
        }
    }
}

tree! {
    struct Errand(turn: u32) {
        selector {
            #[when(turn.is_multiple_of(7))] wait(100ms),
            #[cooldown(2s)] sequence { say("look"), wait(100ms), say("report") },
            say("rest"),
        }
    }
}

tree! {
    struct Shift(turn: u32) {
        sequence { Errand(turn), Errand(turn + 1), Errand(turn + 2), Errand(turn + 3), Errand(turn + 4), Errand(turn + 5) }
    }
}

tree! {
    struct Large(bb: &mut Board<Notes>) {
        #[forever]
        sequence {
            Shift(bb.turn), Shift(bb.turn), Shift(bb.turn), Shift(bb.turn), Shift(bb.turn),
            Shift(bb.turn), Shift(bb.turn), Shift(bb.turn), Shift(bb.turn),
            bb.turn += 1,
        }
    }
}

tree! {
    struct Nested(bb: &mut Board<Notes>) {
        selector {
            sequence {
                selector { #[when(bb.turn == 1, abort = both)] true, #[when(bb.turn == 2, abort = both)] true, false },
                wait(1s),
            },
            Errand(bb.turn),
            selector { #[when(bb.turn == 3, abort = lower_priority)] true, false },
            idle,
        }
    }
}

fn draw(tree: &'static TreeInfo) -> io::Result<()> {
    let mut labels = Vec::new();
    tree.visit(|node| labels.push(node.to_string()));
    let name = tree.name.to_lowercase();
    fs::write(format!("{name}.json"), serde_json::to_string(&labels)?)?;
    fs::write(format!("{name}.dot"), tree.graphviz().to_string())?;
    fs::write(format!("{name}.mmd"), tree.mermaid().to_string())
}

fn main() -> io::Result<()> {
    std::env::args_os().nth(1).map_or(Ok(()), std::env::set_current_dir)?;
    [sentry::Sentry::INFO, Hostile::INFO, Nested::INFO, Large::INFO].into_iter().try_for_each(draw)?;
    fs::write("sentry.html", sentry::record_night().to_html())?;
    fs::write("empty.html", Recorder::new(1).to_html())?;

    let (mut recorder, dt) = (Recorder::new(300), Duration::from_millis(100));
    let (mut large, mut bb) = (Large::new(), Board::new(Notes::default()));
    for _ in 0..1000 {
        let history = recorder.agent("worker");
        large.tick_traced(history, dt, &mut bb);
        history.end_tick(&large, &[&bb]);
    }
    fs::write("large.html", recorder.to_html())?;

    let mut hostile = Hostile::new();
    for text in ["<img src=x onerror='window.ran = 1'>", "</script><script>window.ran = 1</script><!--"] {
        bb.set(Notes::TEXT, text.into());
        let history = recorder.agent("</option><b>mallory</b>");
        hostile.tick_traced(history, dt, &mut bb);
        history.end_tick(&hostile, &[&bb]);
    }
    fs::write("hostile.html", recorder.to_html())
}
