//! `qiju play --puzzles`: sets the puzzles of a file one after another.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::prompt::Instruction;
use super::screen::Screen;
use crate::cli::pipe::Inputs;
use crate::game::{Error, ErrorCode, Language, Move, Result, WrittenMove, join, printable, say};
use crate::record::{Assumed, Item, Reader};
use crate::render::{self, Diagram};
use crate::review::{Puzzle, Theme, briefing};
use crate::variants::Game;

const MAX_PUZZLES: usize = 100_000;
const WORDS: [&str; 5] = ["hint", "moves", "skip", "quit", "help"];

enum End {
    /// At the first try, and without a hint.
    Solved,
    SolvedWithHelp,
    Skipped,
    Quit,
}

pub fn run(path: &Path, mut screen: Screen, language: Language) -> anyhow::Result<ExitCode> {
    let (puzzles, mut has_bad_ones) = (read(path)?, false);
    let name = printable(&path.display().to_string());
    for error in puzzles.iter().filter_map(|puzzle| puzzle.as_ref().err()) {
        has_bad_ones = true;
        let error = error.clone().in_language(language);
        let _ = writeln!(io::stderr(), "qiju: {name}: {error}");
    }
    let puzzles: Vec<_> = puzzles.into_iter().flatten().collect();
    ensure!(!puzzles.is_empty(), "{name} holds no puzzle: qiju puzzles writes them");
    let (mut solved, mut tried, count) = (0, 0, puzzles.len());
    for (number, puzzle) in (1..).zip(&puzzles) {
        let level = puzzle.difficulty.map(|level| say!(language, ", difficulty {level}", "，难度 {level}"));
        let (variant, level) = (puzzle.record.config().variant(), level.unwrap_or_default());
        screen.say(&say!(
            language,
            "\nPuzzle {number} of {count}: {variant}{level}",
            "\n第 {number} 题，共 {count} 题：{variant}{level}"
        ))?;
        match (Attempt {
            puzzle,
            game: puzzle.record.game()?,
            screen: &mut screen,
            language,
            had_help: false,
        })
        .run()?
        {
            End::Quit => break,
            end => (solved, tried) = (solved + usize::from(matches!(end, End::Solved)), number),
        }
    }
    screen.say(&say!(
        language,
        "You solved {solved} of {tried} without help.",
        "共做 {tried} 题，独立解出 {solved} 题。"
    ))?;
    Ok(ExitCode::from(u8::from(has_bad_ones)))
}

/// Each puzzle of the file, or why its line is none.
fn read(path: &Path) -> anyhow::Result<Vec<Result<Puzzle>>> {
    ensure!(path != Path::new("-"), "--puzzles needs a file, since the answers come from stdin");
    let (cannot_read, mut puzzles) = (|| format!("cannot read {}", path.display()), Vec::new());
    for item in Reader::new(Inputs::open(path)?, false).with_context(cannot_read)? {
        let Item::Game(game) = item.with_context(cannot_read)? else { continue };
        ensure!(puzzles.len() < MAX_PUZZLES, "a file may hold at most {MAX_PUZZLES} puzzles");
        let puzzle = game.parse(&Assumed::default()).and_then(Puzzle::from_record);
        puzzles.push(puzzle.map_err(|error| error.on_line(game.line)));
    }
    Ok(puzzles)
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    game: Game,
    screen: &'a mut Screen,
    language: Language,
    had_help: bool,
}

impl Attempt<'_> {
    fn run(mut self) -> anyhow::Result<End> {
        let (Puzzle { solution, seat, .. }, language) = (self.puzzle, self.language);
        for (index, &mv) in solution.iter().enumerate() {
            let mover = self.game.mover()?;
            if mover != *seat {
                self.screen.say(&say!(language, "{mover} replies {mv}.", "{mover} 应以 {mv}。"))?;
            } else if let Some(end) = self.ask(mv)? {
                if matches!(end, End::Skipped) {
                    let rest = join(&solution[index..], " ");
                    self.screen.say(&say!(language, "The solution is {rest}.", "答案是 {rest}。"))?;
                }
                return Ok(end);
            }
            if index + 1 < solution.len() {
                self.game.play(&mv.into())?;
            }
        }
        self.screen.say(language.pick("Solved.", "解答完毕。"))?;
        Ok(if self.had_help { End::SolvedWithHelp } else { End::Solved })
    }

    fn show(&mut self) -> anyhow::Result<()> {
        let (seat, language) = (self.puzzle.seat, self.language);
        let (geometry, pieces) = (self.game.geometry(), self.game.position_seen_by(seat)?.pieces());
        let last = self.game.verdicts().last();
        let diagram = Diagram { geometry: &geometry, pieces: &pieces, last, bottom: Some(seat) };
        self.screen.say(render::text_diagram(&diagram, self.screen.look).trim_end())?;
        let known = briefing(&self.game, seat, language)?;
        self.screen.say(&known.join("\n"))?;
        Ok(self.screen.say(&say!(
            language,
            "{seat} to move. Find the best move.",
            "轮到 {seat}，请找出最佳着法。"
        ))?)
    }

    /// Reads lines until one is `wanted`, which gives `None`, or ends the puzzle.
    fn ask(&mut self, wanted: Move) -> anyhow::Result<Option<End>> {
        self.show()?;
        let (seen, language, mut hints) = (self.game.seen_by(self.puzzle.seat)?, self.language, 0);
        let moves = seen.legal_moves();
        let completions: Vec<_> = moves.iter().map(Move::to_string).chain(WORDS.map(String::from)).collect();
        loop {
            let prompt = format!("{}> ", self.puzzle.seat);
            let Some(line) = self.screen.read(&prompt, completions.clone())? else {
                return Ok(Some(End::Quit));
            };
            let answer = match line.and_then(|line| line.parse()) {
                Ok(Instruction::Move(written)) => match refusal(&seen, &moves, &written) {
                    Some(refusal) => refusal.in_language(language).to_string(),
                    None if written.mv == wanted => {
                        return Ok(self.screen.say(language.pick("Right.", "正确。")).map(|()| None)?);
                    }
                    None => {
                        self.had_help = true;
                        language
                            .pick(
                                "There is a better move. Try again, or type hint or skip.",
                                "还有更好的着法。请再试，或输入 hint、skip。",
                            )
                            .to_owned()
                    }
                },
                Ok(Instruction::Hint) => {
                    (self.had_help, hints) = (true, hints + 1);
                    match wanted {
                        Move::Play(from, _) if hints > 1 || self.puzzle.theme == Theme::BestMove => {
                            say!(language, "Look at {from}.", "看看 {from}。")
                        }
                        _ => self.puzzle.theme.hint(language).to_owned(),
                    }
                }
                Ok(Instruction::Moves(from)) => {
                    let is_wanted = |mv: &&Move| {
                        from.is_none_or(|from| matches!(mv, Move::Play(start, _) if *start == from))
                    };
                    self.screen.packed(moves.iter().filter(is_wanted).map(Move::to_string), " ")
                }
                Ok(Instruction::Board) => self.show().map(|()| String::new())?,
                Ok(Instruction::Skip | Instruction::Resign) => return Ok(Some(End::Skipped)),
                Ok(Instruction::Quit | Instruction::Abandon) => return Ok(Some(End::Quit)),
                Ok(_) => help(language).to_owned(),
                Err(error) => error.in_language(language).to_string(),
            };
            self.screen.say(&answer)?;
        }
    }
}

/// Why the move cannot be made, going by what the solver sees.
fn refusal(seen: &Game, legal: &[Move], written: &WrittenMove) -> Option<Error> {
    let refusal = seen.clone().play(written).err()?;
    (refusal.code() != ErrorCode::Hidden || !legal.contains(&written.mv)).then_some(refusal)
}

fn help(language: Language) -> &'static str {
    language.pick(
        "\
d1e5         your answer; Tab completes. c3 alone turns that piece up
moves [d1]   list the legal moves, or those of one piece
hint         name the theme, and then the piece
skip         show the solution, and go on
quit         leave",
        "\
d1e5         你的答案；按 Tab 补全。单独输入 c3 表示翻开该子
moves [d1]   列出全部着法，或某个棋子的着法
hint         先提示主题，再提示棋子
skip         显示答案，进入下一题
quit         退出",
    )
}
