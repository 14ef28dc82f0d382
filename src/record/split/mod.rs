//! Which lines of a stream make one game. At most one game is held, and it is parsed elsewhere, on any thread.

mod json;
mod shape;

use std::collections::VecDeque;
use std::mem::take;

use self::json::JsonSplitter;
use self::shape::{Shape, is_json};
use super::MAX_LINE_BYTES;
use super::comments::{comment_line, is_comment_line};
use super::lines::InputLine;
use super::reader::{Item, Source, Unparsed};
use crate::game::{Error, refusal};

/// Comment lines beyond this much are handed on by themselves, and not with the next game.
const MOST_COMMENT_BYTES: usize = 256 << 10;

/// The text of a game so far.
struct Draft {
    line: u64,
    text: String,
    fault: Option<Error>,
}

impl Draft {
    fn new(line: u64) -> Self {
        Self { line, text: String::new(), fault: None }
    }

    fn push(&mut self, text: &str) {
        if self.text.len() + text.len() > MAX_LINE_BYTES {
            self.fault.get_or_insert_with(|| refusal!(commands::GAME_TOO_LONG));
        } else {
            self.text.extend((!self.text.is_empty()).then_some('\n'));
            self.text.push_str(text);
        }
    }

    fn finish(self, source: fn(String) -> Source) -> Unparsed {
        match self.fault {
            Some(fault) => Unparsed::refused(self.line, fault, String::new()),
            None => Unparsed::new(self.line, source(self.text)),
        }
    }
}

enum State {
    /// More lines may follow.
    Open(Draft),
    /// The record on this line of a pipe has been handed on.
    Judged(u64),
    /// So has an error, since more moves followed it.
    Refused,
}

/// The typed game that the next line may go on with.
struct Current {
    state: State,
    shape: Shape,
    is_long: bool,
    lines_before: Vec<String>,
}

#[derive(Default)]
pub struct Splitter {
    is_pipe: bool,
    current: Option<Current>,
    json: JsonSplitter,
    /// The last game waits for the comment lines that may end the file.
    held: Option<Unparsed>,
    comment_lines: Vec<String>,
    comment_bytes: usize,
    after_gap: bool,
    pub ready: VecDeque<Item>,
}

impl Splitter {
    /// On a pipe nothing waits that can be judged: the next line may be long in coming.
    pub fn new(is_pipe: bool) -> Self {
        Self { is_pipe, ..Self::default() }
    }

    pub fn push(&mut self, line: InputLine) {
        let mut text = match line.text {
            Ok(text) => text,
            Err(fault) => return self.push_unreadable(line.number, fault),
        };
        // Old Windows programs end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\x1a').trim_end().len());
        let unclosed = self.current.as_ref().and_then(|current| current.shape.unclosed);
        if text.is_empty() || text.starts_with("```") || text.starts_with("~~~") {
            self.after_gap = true;
            return;
        } else if unclosed.is_none() && is_comment_line(&text) {
            return self.push_comment(&text);
        }
        if self.json.is_open() && !JsonSplitter::takes(&text) {
            self.with_json(|json, mut found| json.finish(&mut found));
        }
        // A brace alone in the midst of a typed game opens a comment.
        let is_brace =
            text == "{" && !self.after_gap && self.current.as_ref().is_some_and(|game| game.is_long);
        if self.json.is_open() || is_json(&text) && !is_brace {
            self.close();
            self.with_json(|json, mut found| json.push(line.number, &text, &mut found));
        } else {
            self.push_typed(line.number, text, unclosed);
        }
        self.after_gap = false;
    }

    fn push_comment(&mut self, text: &str) {
        self.comment_bytes += text.len() + size_of::<String>();
        self.comment_lines.push(comment_line(text));
        if self.comment_bytes > MOST_COMMENT_BYTES {
            self.close();
            self.release();
            let lines = self.take_comment_lines();
            self.ready.push_back(Item::CommentLines(lines));
        }
    }

    fn take_comment_lines(&mut self) -> Vec<String> {
        self.comment_bytes = 0;
        take(&mut self.comment_lines)
    }

    fn push_unreadable(&mut self, number: u64, fault: Error) {
        match &mut self.current {
            Some(Current { state: State::Open(draft), shape, is_long, .. })
                if !self.after_gap && !shape.has_result && (*is_long || !shape.has_start) =>
            {
                draft.fault.get_or_insert(fault.on_line(number));
            }
            _ => {
                self.close();
                self.hand_on(Unparsed::refused(number, fault, String::new()));
            }
        }
    }

    fn push_typed(&mut self, number: u64, text: String, unclosed: Option<char>) {
        let mut shape = Shape::of(&text);
        let is_record = shape.has_start && (shape.has_variant || self.current.is_none());
        // A comment that is never closed must spoil no other game.
        let in_comment = unclosed.filter(|_| !(is_record || shape.has_pgn_tags && text.contains('"')));
        in_comment.into_iter().for_each(|bracket| shape = Shape::in_comment(bracket, &text));
        let goes_on =
            |game: &Current| in_comment.is_some() || game.shape.takes(&shape, self.after_gap, game.is_long);
        let is_first_line = !self.current.as_ref().is_some_and(goes_on);
        if is_first_line {
            self.close();
            let state = State::Open(Draft { line: number, text, fault: None });
            self.current =
                Some(Current { state, shape, is_long: false, lines_before: self.take_comment_lines() });
        } else {
            self.go_on(number, &text, shape);
        }
        let is_whole = shape.has_start && (shape.has_variant || is_first_line);
        let is_over = shape.unclosed.is_none() && (is_whole || shape.has_result);
        if is_first_line && shape.is_junk {
            self.close();
        } else if self.is_pipe
            && is_over
            && let Some(current) = self.current.take()
        {
            let (shape, state) = (current.shape, State::Judged(number));
            self.hand_on_typed(current);
            self.current = Some(Current { state, shape, is_long: false, lines_before: Vec::new() });
        }
    }

    fn go_on(&mut self, number: u64, text: &str, shape: Shape) {
        let Some(mut current) = self.current.take() else { return };
        current.shape.extend(shape);
        current.is_long = true;
        match &mut current.state {
            State::Open(draft) => {
                self.take_comment_lines().iter().for_each(|comment| draft.push(comment));
                draft.push(text);
            }
            &mut State::Judged(line) => {
                let refusal = refusal!(records::SPLIT_RECORD, line);
                self.hand_on(Unparsed::refused(number, refusal, text.to_owned()));
                current.state = State::Refused;
            }
            State::Refused => {}
        }
        self.current = Some(current);
    }

    fn with_json(&mut self, step: impl FnOnce(&mut JsonSplitter, &mut dyn FnMut(Unparsed))) {
        let mut json = take(&mut self.json);
        step(&mut json, &mut |mut game| {
            game.lines_before = self.take_comment_lines();
            self.hand_on(game);
        });
        self.json = json;
    }

    fn close(&mut self) {
        self.current.take().into_iter().for_each(|current| self.hand_on_typed(current));
    }

    fn hand_on_typed(&mut self, current: Current) {
        if let State::Open(draft) = current.state {
            self.hand_on(Unparsed { lines_before: current.lines_before, ..draft.finish(Source::Text) });
        }
    }

    fn hand_on(&mut self, game: Unparsed) {
        self.release();
        self.held = Some(game);
    }

    /// No further line is in hand. A pipe may now be silent for long, or end, so its last game is handed on.
    pub fn pause(&mut self, is_drained: bool) {
        let is_open =
            self.json.is_open() || matches!(self.current, Some(Current { state: State::Open(_), .. }));
        if self.is_pipe
            && let Some(mut game) = self.held.take()
        {
            if is_drained && !is_open {
                game.lines_after = self.take_comment_lines();
            }
            self.ready.push_back(Item::Game(game));
        }
    }

    fn release(&mut self) {
        self.ready.extend(self.held.take().map(Item::Game));
    }

    /// Hands on all that is held, at the end of the stream.
    pub fn finish(&mut self) {
        self.close();
        self.with_json(|json, mut found| json.finish(&mut found));
        let lines = self.take_comment_lines();
        match &mut self.held {
            Some(last) => last.lines_after = lines,
            None if lines.is_empty() => {}
            None => self.ready.push_back(Item::CommentLines(lines)),
        }
        self.release();
    }
}
