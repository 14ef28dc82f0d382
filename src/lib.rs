//! An engine and referee for Chinese Checkers and Junqi (军棋).
//!
//! A [`Config`] names a [`Variant`] and its house rules, a [`Game`] referees it, and an [`Engine`] searches it.
//! Moves, FENs and layouts are written as in the line protocol, which a [`Session`] speaks.
//!
//! With `default-features = false` the library does no I/O, and builds for `wasm32-unknown-unknown`. A [`Host`]
//! then hands in the time, entropy and the contents of files.
//!
//! | feature | what it adds |
//! |---|---|
//! | `os` | The operating system's clock and entropy as the default host, and `Seed::fresh`. |
//! | `files` | That host reads the files that commands name. It includes `os`. |
//! | `threads` | Searches on several threads, and `BackgroundSession`. |
//! | `supplied-networks` | Leaves the built-in networks out: see [`Networks::supply`]. |
//! | `cli`, the default | The `qiju` program and `run`. It includes `files` and `threads`. |
//!
//! # Playing a move
//!
//! ```
//! use qiju::{Config, Engine, ErrorCode, Game, Limits, Signals, Variant};
//!
//! let mut config = Config::new(Variant::Cc2);
//! config.set_rule("GoalLock", "true")?;
//! let mut game = Game::new(&config)?;
//! game.play(&"d1e5".parse()?)?;
//!
//! let refusal = game.play(&"n1a1".parse()?).unwrap_err();
//! assert_eq!((refusal.code(), refusal.text()), (ErrorCode::IllegalMove, "n1a1: a1 is occupied"));
//!
//! let found = Engine::default().search(&game, &Limits::depth(4), &Signals::default(), |_| {})?;
//! let reply = found.best_move().expect("the game is not over");
//! println!("{}", game.play(&reply.into())?);
//! # Ok::<(), qiju::Error>(())
//! ```
//!
//! # Refereeing hidden pieces
//!
//! ```
//! use qiju::{Config, Game, Seat, Seed, Variant};
//!
//! let mut config = Config::new(Variant::JunqiDark);
//! # #[cfg(feature = "os")]
//! config.set_seed(Seed::fresh());
//! let mut referee = Game::new(&config)?;
//!
//! // A verdict holds only what every seat may know.
//! let verdict = referee.play(&"a6b5".parse()?)?;
//! assert_eq!(verdict.to_string(), "a6b5 quiet turn p2");
//!
//! // A seat's own copy of the game has `U` for each piece that is hidden from it.
//! let player = referee.seen_by(Seat::P2)?;
//! assert_eq!(player.fen().matches("1U").count(), 25);
//! assert_eq!(player.legal_moves(), referee.legal_moves());
//! # Ok::<(), qiju::Error>(())
//! ```

// Much of the core is shared with the command line alone. The default build still finds what nobody uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod checkers;
#[cfg(feature = "cli")]
mod cli;
mod collection;
mod environment;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod host;
mod junqi;
mod lobby;
mod players;
mod protocol;
mod record;
mod render;
mod review;
mod search;
#[cfg(feature = "cli")]
mod training;
mod variants;

#[cfg(feature = "cli")]
pub use cli::run;
pub use collection::{
    Criteria, Criterion, Duplicates, Found, LayoutChoice, LayoutExplorer, LayoutTable, MoveChoice,
    MoveExplorer, MoveRow, MoveTable, PositionKey, Tally,
};
pub use environment::{Action, Environment, EpisodeLayouts};
pub use game::{
    Belief, Cause, EarlierMove, Error, ErrorCode, Geometry, Language, Link, LinkKind, Move, Outcome, Piece,
    PieceKind, Point, Reason, Result, Seat, SeatInfo, Seats, Seed, Site, SiteKind, Status, TurnedPiece,
    Verdict, WrittenMove,
};
pub use host::Host;
#[cfg(feature = "os")]
pub use host::system::System;
pub use junqi::Layout;
pub use lobby::{Job, JobFailure, JobKind, Lobby, LobbyHost, LobbyOptions, Next, Response};
pub use players::net::Networks;
pub use players::{Eval, Style};
#[cfg(feature = "threads")]
pub use protocol::server::BackgroundSession;
pub use protocol::{Format, Handled, Handshake, OptionInfo, OptionKind, Reply, Session};
pub use record::{Comment, Record, Tags, supply_gbk};
pub use render::Names;
pub use render::chart::Mark;
pub use review::{
    Attack, Explanation, Hindsight, Luck, Motif, MoveReview, Odds, Puzzle, PuzzleMiner, PuzzleOptions,
    Review, ReviewOptions, Reviewer, SeatReview, Sentences, Theme, TurningPoint,
};
pub use search::{Clock, Info, Limits, Line, Score, Signals};
pub use variants::{Bench, Config, Correction, Engine, Game, Options, Picture, Preset, SeatView, Variant};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
