//! The list of networks.

use crate::game::word_enum;
use crate::junqi::{FourSeats, Kind, TwoSeats};
use crate::players::checkers::{CHAIN_INPUTS, PEG_INPUTS};
use crate::players::junqi::{dark, open};

word_enum! {
    /// What a network evaluates.
    pub enum Task {
        /// The lead of the seat to move in `cc2`, from the pegs alone.
        Cc2 = "cc2",
        /// The same, from the pegs and their chains of hops.
        Cc2Chains = "cc2-chains",
        /// As `Cc2Chains`, with `LongJumps=true`.
        Cc2Long = "cc2-long",
        /// As `Cc2`, with `Pegs=15`.
        Cc2Fifteen = "cc2-15",
        /// The moves that ten pegs alone need to get home.
        Race = "race",
        /// The moves that a seat needs to get home, among the pegs of two to five others.
        Multiplayer = "crowd",
        /// The same among four or five others.
        Multiplayer6 = "crowd6",
        /// The lead of the seat to move in `junqi-open`, from the pieces alone. It corrects the handcrafted player.
        JunqiOpen = "junqi-open",
        /// The lead of the seat to move in `junqi-open`, from the pieces and their threats.
        Open = "open",
        /// As `Open`, for `junqi4-open`.
        Open4 = "open4",
        /// As `Open`, for `junqi-flip`.
        Flip = "flip",
        /// The moves of a seat in `junqi-dark`, from its view.
        DarkPolicy = "dark-policy",
        /// The result of `junqi-dark`, from one arrangement of the hidden pieces.
        DarkValue = "dark-value",
        /// As `DarkPolicy`, for four seats.
        Dark4Policy = "dark4-policy",
        /// As `DarkValue`, for four seats.
        Dark4Value = "dark4-value",
        /// The moves that people make in dark and team play.
        Human = "human",
        /// The kinds of the hidden pieces in dark and team play.
        Guess = "guess",
        /// The layouts that many people use.
        Book = "book",
    }
}

impl Task {
    /// The networks that correct a handcrafted evaluation, and learn from `qiju lessons`.
    pub const NNUE: [Self; 11] = [
        Self::Cc2,
        Self::Cc2Chains,
        Self::Cc2Long,
        Self::Cc2Fifteen,
        Self::Race,
        Self::Multiplayer,
        Self::Multiplayer6,
        Self::JunqiOpen,
        Self::Open,
        Self::Open4,
        Self::Flip,
    ];

    /// Whether the engine comes with this network. The others play only when `EvalFile` has them.
    pub const fn is_built_in(self) -> bool {
        !matches!(self, Self::Cc2 | Self::JunqiOpen)
    }

    /// The number of inputs, and of perspectives.
    pub(super) const fn shape(self) -> (usize, usize) {
        match self {
            Self::Cc2 | Self::Cc2Fifteen => (PEG_INPUTS, 2),
            Self::Cc2Chains | Self::Cc2Long => (CHAIN_INPUTS, 2),
            Self::Race => (121, 1),
            Self::Multiplayer | Self::Multiplayer6 => (726, 1),
            Self::JunqiOpen => (1440, 2),
            Self::Open | Self::Flip => (open::inputs::<TwoSeats>(), 2),
            Self::Open4 => (open::inputs::<FourSeats>(), 4),
            Self::DarkPolicy | Self::Dark4Policy | Self::Human => (dark::POLICY_INPUTS, 1),
            Self::DarkValue | Self::Dark4Value => (dark::VALUE_INPUTS, 3),
            Self::Guess => (dark::GUESS_INPUTS, Kind::COUNT),
            Self::Book => (dark::BOOK_INPUTS, 0),
        }
    }

    /// The most inputs that are active at once.
    pub const fn max_active_inputs(self) -> usize {
        match self {
            Self::Cc2 => 20,
            Self::Cc2Fifteen => 30,
            Self::Cc2Chains | Self::Cc2Long => 40,
            Self::Race => 10,
            Self::Multiplayer | Self::Multiplayer6 => 60,
            Self::JunqiOpen => 50,
            Self::Open | Self::Flip => 158,
            Self::Open4 => 292,
            _ => 0,
        }
    }
}
