//! The keyboard and the screen, or the pipes that stand in for them.

use std::io::{self, IsTerminal, Stdin, Write};

use anstream::{AutoStream, ColorChoice};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Context, Editor, Helper};
use unicode_width::UnicodeWidthStr;

use super::prompt::mistyped;
use crate::cli::language;
use crate::game::{Result, Seat, phrase, printable, say};
use crate::record::{Lines, NotUtf8};
use crate::render::{Look, Names};

const CLEAR: &str = "\x1b[H\x1b[2J";
const CLEAR_SCROLLBACK: &str = "\x1b[3J";

/// What Tab can complete the line to.
struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].to_lowercase().replace(['-', ' '], "");
        Ok((0, self.0.iter().filter(|word| word.starts_with(&typed)).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl Helper for Completions {}

enum Input {
    Keyboard(Box<Editor<Completions, MemHistory>>),
    Pipe(Lines<Stdin>),
}

pub struct Screen {
    input: Input,
    /// Whether each frame takes the place of the last.
    pub redraws: bool,
    pub look: Look,
}

impl Screen {
    pub fn open(names: Names) -> anyhow::Result<Self> {
        let input = if io::stdin().is_terminal() {
            let config = rustyline::Config::builder()
                .completion_type(CompletionType::List)
                .completion_show_all_if_ambiguous(true)
                .auto_add_history(true)
                .build();
            let history = MemHistory::with_config(&config);
            Input::Keyboard(Box::new(Editor::with_history(config, history)?))
        } else {
            Input::Pipe(Lines::new(io::stdin(), NotUtf8::TryGbk))
        };
        let color = can_be_cleared() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let look = Look { color, names, compact: false };
        let mut screen = Self { input, redraws: false, look };
        screen.redraws = screen.has_keyboard() && can_be_cleared();
        Ok(screen)
    }

    pub fn has_keyboard(&self) -> bool {
        matches!(self.input, Input::Keyboard(_))
    }

    /// The terminal's size in columns and lines.
    pub fn size(&mut self) -> (usize, usize) {
        let size = if let Input::Keyboard(editor) = &mut self.input { editor.dimensions() } else { None };
        size.map_or((80, 24), |(columns, lines)| (columns.into(), lines.into()))
    }

    /// The items on as few lines as the screen's width allows.
    pub fn packed(&mut self, items: impl IntoIterator<Item = String>, gap: &str) -> String {
        let (columns, mut lines) = (self.size().0, Vec::<String>::new());
        for item in items {
            match lines.last_mut() {
                Some(line) if line.width() + gap.len() + item.width() < columns => {
                    *line += &format!("{gap}{item}")
                }
                _ => lines.push(item),
            }
        }
        lines.join("\n")
    }

    /// Adds lines below what is there.
    pub fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { write(&format!("{text}\n")) }
    }

    /// Begins a new frame with `text`.
    pub fn show(&mut self, text: &str) -> io::Result<()> {
        write(&format!("{}{text}", if self.redraws { CLEAR } else { "" }))
    }

    /// Clears the screen, the scrollback and the input history, which may show a person's hidden pieces.
    pub fn wipe(&mut self) -> anyhow::Result<()> {
        if let Input::Keyboard(editor) = &mut self.input {
            editor.clear_history()?;
        }
        if can_be_cleared() {
            write(&format!("{CLEAR}{CLEAR_SCROLLBACK}"))?;
        }
        Ok(())
    }

    /// Waits until `seat`'s person has the keyboard. False if they leave instead.
    ///
    /// They must type their seat. With Enter alone, a stray press would show their pieces to the last person.
    pub fn hand_to(&mut self, seat: Seat) -> anyhow::Result<bool> {
        while self.has_keyboard() {
            let prompt = say!(
                language(),
                "Pass the keyboard to {seat}, who types {seat} to look: ",
                "请把键盘交给 {seat}，输入 {seat} 后显示棋盘："
            );
            let Some(line) = self.read(&prompt, Vec::new())? else { return Ok(false) };
            match line.unwrap_or_default().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(false),
                typed if typed.trim_start_matches('p') == seat.number().to_string() => break,
                _ => {}
            }
        }
        Ok(true)
    }

    /// The next line or why it is unreadable. `None` after Ctrl-C, Ctrl-D or the end of the input.
    pub fn read(&mut self, prompt: &str, completions: Vec<String>) -> anyhow::Result<Option<Result<String>>> {
        match &mut self.input {
            Input::Keyboard(editor) => {
                editor.set_helper(Some(Completions(completions)));
                match editor.readline(prompt) {
                    Ok(line) => Ok(Some(Ok(line.trim().to_owned()))),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Some(
                        Err(mistyped(phrase!("the terminal does not send UTF-8", "终端发来的不是 UTF-8"))),
                    )),
                    Err(error) => Err(error.into()),
                }
            }
            Input::Pipe(lines) => {
                let line =
                    lines.find(|line| !line.as_ref().is_ok_and(|line| line.is_skipped())).transpose()?;
                let Some(line) = line else { return Ok(None) };
                self.say(&format!("{prompt}{}", printable(line.text.as_deref().unwrap_or_default())))?;
                Ok(Some(line.text))
            }
        }
    }
}

fn can_be_cleared() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Escape codes are kept even under `NO_COLOR`, since some of them clear the screen.
fn write(text: &str) -> io::Result<()> {
    let mut stdout = AutoStream::always(io::stdout());
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
}
