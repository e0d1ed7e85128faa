//! An error's text, put together at compile time.

const CAPACITY: usize = 512;

pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    pub(super) const fn of(parts: &[&str]) -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }.and(parts)
    }

    /// A part that does not fit is left out.
    pub(super) const fn and(mut self, mut parts: &[&str]) -> Self {
        while let [part, later @ ..] = parts {
            let mut part = if part.len() <= CAPACITY - self.len { part.as_bytes() } else { &[] };
            while let [byte, rest @ ..] = part {
                self.bytes[self.len] = *byte;
                (self.len, part) = (self.len + 1, rest);
            }
            parts = later;
        }
        self
    }

    pub const fn text(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}
