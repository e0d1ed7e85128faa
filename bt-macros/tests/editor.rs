//! Drives the real rust-analyzer over a crate with a tree.

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compile/editor");
const SOURCE: &str = include_str!("compile/editor/lib.rs");

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    count: i32,
}

impl Editor {
    fn open() -> Self {
        let mut command = Command::new("rust-analyzer");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("rust-analyzer starts");
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, replies, count: 0 };
        let setup = json!({
            "rootUri": format!("file://{CRATE}"),
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        editor.request("initialize", setup);
        editor.notify("initialized", json!({}));
        while !matches!(editor.read(), Message::Notification(note) if note.params["quiescent"] == true) {}
        let document = json!({ "uri": uri(), "languageId": "rust", "version": 0, "text": SOURCE });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn read(&mut self) -> Message {
        Message::read(&mut self.replies).unwrap().expect("rust-analyzer is running")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        const CONTENT_MODIFIED: i32 = -32801;
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), &params));
        loop {
            let Message::Response(response) = self.read() else { continue };
            return match response.error {
                Some(error) if error.code == CONTENT_MODIFIED => self.request(method, params),
                Some(error) => error.message.into(),
                None => response.result.unwrap_or_default(),
            };
        }
    }

    /// Asks about the `$` in `place`, which is otherwise a piece of `text`.
    fn ask(&mut self, method: &str, text: &str, place: &str) -> Value {
        let document = json!({ "uri": uri(), "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        let before = &text[..text.rfind(&place.replace('$', "")).unwrap() + place.find('$').unwrap()];
        let position =
            json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len() });
        let params = json!({ "textDocument": document, "position": position, "newName": "Renamed" });
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn uri() -> String {
    format!("file://{CRATE}/lib.rs")
}

/// The line and the text of each range in a list.
fn ranges(list: &Value) -> Vec<(usize, &'static str)> {
    let each = list.as_array().into_iter().flatten().map(|item| {
        let number = |end: &str, part: &str| item["range"][end][part].as_u64().unwrap() as usize;
        let line = SOURCE.lines().nth(number("start", "line")).unwrap_or("");
        (number("start", "line"), line.get(number("start", "character")..number("end", "character")).unwrap_or("?"))
    });
    let mut ranges: Vec<_> = each.collect();
    ranges.sort_unstable();
    ranges.dedup();
    ranges
}

#[test]
#[ignore = "needs rust-analyzer"]
fn completion_hover_definition_and_rename() {
    let (mut editor, mut faults) = (Editor::open(), Vec::new());
    for typed in [
        "bb.$",
        "bb.he$",
        "bb.$\nwait(1s),",
        "flee(bb.$)",
        "Chase::new(1)(&mut bb.$)",
        "#[when(bb.$)]",
        "#[when(bb.$, abort = both)] idle",
        "#[when(let Some(x) = bb.$)] idle",
        "#[on(x = bb.$)] idle",
        "#[when(bb.health > 1 && let Some(x) = bb.$)] idle",
        "until(let Some(x) = bb.$)",
        "#[service(bb.$, every = 1s)] idle",
        "{ wait(bb.$) }",
        "if bb.$ { wait(1s) }",
        "simple_parallel { bb.$ }",
        "match bb.$ {}",
        "match bb.$ { Some(x) => idle }",
    ] {
        let text = SOURCE.replace("/* half typed */", &typed.replace('$', ""));
        let answer = editor.ask("completion", &text, typed);
        let offers = |key: &str| answer["items"].as_array().into_iter().flatten().any(|item| item["label"] == key);
        faults.extend(
            (!offers("health") || !offers("enemy"))
                .then(|| format!("no keys complete `{typed}`: {:.300}", answer.to_string())),
        );
    }

    for (place, name, shown) in [
        ("bb.h$ealth <", "health", "health: u8"),
        ("bb.e$nemy,", "enemy", "enemy: Option<u32>"),
        ("C$hase::new", "Chase", "struct Chase"),
        ("R$est(bb)", "Rest", "struct Rest"),
        ("f$lee(2)", "flee", "fn flee"),
    ] {
        let hover = editor.ask("hover", SOURCE, place).to_string();
        faults.extend((!hover.contains(shown) || hover.contains("__")).then(|| format!("hover on {name}: {hover}")));

        let lines = SOURCE.lines().enumerate().filter(|(_, line)| line.contains(name));
        let mentions: Vec<_> = lines.map(|(line, _)| (line, name)).collect();
        let found = editor.ask("definition", SOURCE, place);
        faults.extend((ranges(&found) != mentions[..1]).then(|| format!("definition of {name}: {found}")));
        let renamed = editor.ask("rename", SOURCE, place);
        faults.extend(
            (ranges(&renamed["documentChanges"][0]["edits"]) != mentions)
                .then(|| format!("rename of {name}: {renamed}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
