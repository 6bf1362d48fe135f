//! Key presses as a real keyboard, and a Korean input method, would send them.

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, ImeSetCompositionParams, InsertTextParams,
};
use chromiumoxide::keys::USKEYBOARD_LAYOUT;
use futures::future::try_join_all;
use serde::de::IgnoredAny;

use crate::Result;
use crate::cdp::{Reply, Session};

const ALT: i64 = 1;
const CONTROL: i64 = 2;
const META: i64 = 4;
const SHIFT: i64 = 8;
const MODIFIERS: [(&str, i64); 4] = [("Alt", ALT), ("Control", CONTROL), ("Meta", META), ("Shift", SHIFT)];

pub const SELECT_ALL: &str = if cfg!(target_os = "macos") { "Meta+a" } else { "Control+a" };

/// On macOS these belong to the menu bar, so the key alone does nothing.
const EDITING_COMMANDS: [(&str, &str); 5] =
    [("KeyA", "selectAll"), ("KeyC", "copy"), ("KeyV", "paste"), ("KeyX", "cut"), ("KeyZ", "undo")];

/// Of a longer text the start is inserted in one piece, as if pasted.
const MOST_KEYS: usize = 1200;
/// Keys are sent this many at a time, so that a slow page does not run into one command's deadline.
const BATCH: usize = 32;

/// The key that an input method reports while it composes.
const COMPOSING: Key = Key { name: "Process", code: "", number: 229, text: None };

#[derive(Clone, Copy)]
struct Key {
    name: &'static str,
    code: &'static str,
    number: i64,
    text: Option<&'static str>,
}

pub struct Keyboard<'a> {
    page: &'a Session,
    sent: Vec<Reply<IgnoredAny>>,
}

impl<'a> Keyboard<'a> {
    pub fn new(page: &'a Session) -> Self {
        Self { page, sent: Vec::new() }
    }

    /// Presses a key with its modifiers, such as `Control+A`. False if there is no such key.
    pub async fn press(&mut self, chord: &str) -> Result<bool> {
        let mut name = chord;
        let mut held = Vec::new();
        while let Some((first, rest)) = name.split_once('+')
            && let Some(&(modifier, bit)) = MODIFIERS.iter().find(|(modifier, _)| *modifier == first)
        {
            held.extend(Key::named(modifier).map(|key| (key, bit)));
            name = rest;
        }
        let modifiers = held.iter().fold(0, |all, (_, bit)| all | bit);
        // A shortcut is written with a capital, and pressed without Shift.
        let is_shortcut = name.len() == 1 && modifiers != 0 && modifiers & SHIFT == 0;
        let name = if is_shortcut { name.to_ascii_lowercase() } else { name.to_owned() };
        let Some(key) = Key::named(&name) else { return Ok(false) };

        let mut down = 0;
        for &(modifier, bit) in &held {
            down |= bit;
            self.key_down(modifier, down);
        }
        self.stroke(key, modifiers);
        for &(modifier, bit) in held.iter().rev() {
            down &= !bit;
            self.key_up(modifier, down);
        }
        self.flush().await.map(|()| true)
    }

    pub async fn type_text(&mut self, text: &str) -> Result<()> {
        let typed_from = text.char_indices().rev().nth(MOST_KEYS).map_or(0, |(at, _)| at);
        let (pasted, typed) = text.split_at(typed_from);
        if !pasted.is_empty() {
            self.page.send(InsertTextParams::new(pasted)).await?;
        }
        for character in typed.chars() {
            self.type_character(character);
            if self.sent.len() >= BATCH {
                self.flush().await?;
            }
        }
        self.flush().await
    }

    fn type_character(&mut self, character: char) {
        let text = character.to_string();
        let name = if character == '\n' { "Enter" } else { &text };
        if let Some(key) = Key::named(name).filter(|key| key.text.is_some()) {
            let shifted = character.is_ascii_uppercase() || "~!@#$%^&*()_+{}|:\"<>?".contains(character);
            return self.stroke(key, if shifted { SHIFT } else { 0 });
        }
        self.key_down(COMPOSING, 0);
        if rowcall_core::text::is_hangul(character) {
            self.sent.push(self.page.send(ImeSetCompositionParams::new(&text, 1, 1)).read_as());
        }
        self.sent.push(self.page.send(InsertTextParams::new(text)).read_as());
        self.key_up(COMPOSING, 0);
    }

    fn stroke(&mut self, key: Key, modifiers: i64) {
        self.key_down(key, modifiers);
        self.key_up(key, modifiers);
    }

    fn key_down(&mut self, key: Key, modifiers: i64) {
        let text = key.text.filter(|_| modifiers & !SHIFT == 0).map(str::to_owned);
        let kind = if text.is_some() { DispatchKeyEventType::KeyDown } else { DispatchKeyEventType::RawKeyDown };
        let is_command = cfg!(target_os = "macos") && (modifiers == META || modifiers == CONTROL);
        let command = EDITING_COMMANDS.iter().find(|(code, _)| is_command && *code == key.code);
        let commands = command.map(|(_, command)| vec![(*command).to_owned()]);
        let event = DispatchKeyEventParams { text, commands, ..key.event(kind, modifiers) };
        self.sent.push(self.page.send(event).read_as());
    }

    fn key_up(&mut self, key: Key, modifiers: i64) {
        self.sent.push(self.page.send(key.event(DispatchKeyEventType::KeyUp, modifiers)).read_as());
    }

    async fn flush(&mut self) -> Result<()> {
        try_join_all(self.sent.drain(..).map(IntoFuture::into_future)).await.map(drop)
    }
}

impl Key {
    /// By `KeyboardEvent.key`, or by its code, such as `Space`.
    fn named(name: &str) -> Option<Self> {
        let keys = USKEYBOARD_LAYOUT.iter().filter(|key| key.key == name || key.code == name);
        let found = keys.min_by_key(|key| key.code.starts_with("Numpad"))?;
        let printed = Some(found.key).filter(|key| key.len() == 1 && !key.starts_with(char::is_control));
        Some(Self { name: found.key, code: found.code, number: found.key_code, text: found.text.or(printed) })
    }

    fn event(self, kind: DispatchKeyEventType, modifiers: i64) -> DispatchKeyEventParams {
        DispatchKeyEventParams {
            key: Some(self.name.into()),
            code: Some(self.code.into()),
            windows_virtual_key_code: Some(self.number),
            modifiers: Some(modifiers),
            ..DispatchKeyEventParams::new(kind)
        }
    }
}
