//! Why something was refused, for programs.

use super::word_enum;

word_enum! {
    /// What exactly was refused. Its word never changes, though later releases may add causes.
    ///
    /// ```
    /// use qiju::{Cause, Layout};
    ///
    /// let refusal = "XGDDEBBRRTTCCCPPPEEMXFLLL".parse::<Layout>().unwrap_err();
    /// assert_eq!(refusal.cause(), Some(Cause::BombInFrontRow));
    /// assert_eq!(Cause::BombInFrontRow.word(), "bomb-in-front-row");
    /// ```
    #[non_exhaustive]
    pub enum Cause {
        /// The word is not a move.
        NotAMove = "not-a-move",
        /// What follows a move's colon cannot be read.
        NotAnEnding = "not-an-ending",
        /// The word is not the name of a point.
        NotAPoint = "not-a-point",
        /// The word is not the name of a seat.
        NotASeat = "not-a-seat",
        /// The board lacks the point.
        NoSuchPoint = "no-such-point",
        /// The game lacks the seat.
        NoSuchSeat = "no-such-seat",
        /// Nothing stands on the point.
        Empty = "empty",
        /// The piece is another seat's. The seats are its owner and the mover.
        NotYourPiece = "not-your-piece",
        /// The move ends where it starts.
        SamePoint = "same-point",
        /// The point holds a peg, or a piece of the mover's own side.
        Occupied = "occupied",
        /// The seat may not pass.
        CannotPass = "cannot-pass",
        /// The seat may not skip its turn.
        CannotSkip = "cannot-skip",
        /// The seat is out, or has finished.
        NotPlaying = "not-playing",
        /// A seat gives up only by `resign`, `timeout` or `forfeit`.
        NotAWayToGiveUp = "not-a-way-to-give-up",
        /// The game has ended. The seats are its winners.
        GameOver = "game-over",
        /// No move has been made.
        NothingToUndo = "nothing-to-undo",
        /// No move has been taken back.
        NothingToRedo = "nothing-to-redo",
        /// The game has no move with that number.
        NoSuchPly = "no-such-ply",
        /// The process cannot judge the fight, and the move has no ending.
        OutcomeNeeded = "outcome-needed",
        /// The process does not know which piece is turned up.
        PieceNeeded = "piece-needed",
        /// The ending must say which flag is shown, or which seats go out.
        FlagOrOutNeeded = "flag-or-out-needed",
        /// No arrangement of the hidden pieces explains the move and its ending.
        ImpossibleOutcome = "impossible-outcome",
        /// The ending differs from the verdict.
        WrongOutcome = "wrong-outcome",
        /// The answer needs pieces that were not given.
        PiecesUnknown = "pieces-unknown",

        /// Neither a step nor a chain of hops leads from the one hole to the other.
        Unreachable = "unreachable",
        /// No move of this seat's may end in that triangle.
        ClosedTriangle = "closed-triangle",
        /// A chain of hops has a step in it.
        StepInChain = "step-in-chain",
        /// Two holes of a chain are not one hop apart.
        NotAHop = "not-a-hop",
        /// Under `GoalLock` the peg stays in its goal.
        GoalLocked = "goal-locked",
        /// The seat has a move that advances, or must swap another peg.
        CannotSwap = "cannot-swap",

        /// The piece has been turned up already.
        FaceUp = "face-up",
        /// A face-down piece can neither move nor be attacked.
        FaceDown = "face-down",
        /// Under `ArmyClaim` nothing moves until the armies are claimed.
        NoArmyYet = "no-army-yet",
        /// The piece is a mine or a flag.
        NeverMoves = "never-moves",
        /// A piece in a headquarters stays there.
        InHeadquarters = "in-headquarters",
        /// A mountain parts the two points.
        Mountain = "mountain",
        /// Off the railway a move is a single step.
        TooFar = "too-far",
        /// A piece blocks the railway. The first point is its own.
        Blocked = "blocked",
        /// No railway is free for the engineer.
        AllWaysBlocked = "all-ways-blocked",
        /// Only an engineer turns corners.
        NotAnEngineer = "not-an-engineer",
        /// A typed path has a gap, or comes to a point twice.
        BrokenChain = "broken-chain",
        /// A piece in a camp cannot be attacked.
        InCamp = "in-camp",
        /// Under `FlagNeeds` the mines must go first.
        FlagBehindMines = "flag-behind-mines",
        /// Under `FlagNeeds` only an engineer takes the flag.
        FlagNeedsEngineer = "flag-needs-engineer",
        /// Under `LowestRankClears` the attacker must be its army's lowest rank.
        NotLowestRank = "not-lowest-rank",
        /// The attack would lose, and `Suicide` is off.
        Suicide = "suicide",

        /// A bomb stands in the front row.
        BombInFrontRow = "bomb-in-front-row",
        /// A mine stands outside the last two rows.
        MineTooFarForward = "mine-too-far-forward",
        /// The flag is not in a headquarters.
        FlagOutsideHeadquarters = "flag-outside-headquarters",
        /// There are too many or too few of some kinds.
        WrongPieceCounts = "wrong-piece-counts",
        /// An army has too many pieces, or a layout too few.
        WrongArmySize = "wrong-army-size",
        /// A character names no piece.
        NotAPiece = "not-a-piece",
        /// The layout's rows are in reverse order.
        BackRowFirst = "back-row-first",
        /// The variant has no layouts.
        NoLayouts = "no-layouts",
        /// The file holds no layout, or several.
        NotOneLayout = "not-one-layout",
        /// The `.jql` file is damaged.
        DamagedJql = "damaged-jql",

        /// The words are not `startpos` or a FEN, with any moves after the word `moves`.
        NotAPosition = "not-a-position",
        /// The FEN has too many or too few rows, or points in a row.
        WrongBoardSize = "wrong-board-size",
        /// A field of the FEN is unknown, malformed, or given twice.
        BadField = "bad-field",
        /// A field of the FEN does not fit the pieces, or another field.
        FieldContradictsBoard = "field-contradicts-board",
        /// No game ends as the FEN says.
        ImpossibleResult = "impossible-result",
        /// A seat has no pegs, or no seat has a flag.
        MissingPieces = "missing-pieces",
        /// A piece that cannot move stands in a camp.
        StrandedInCamp = "stranded-in-camp",
        /// The pieces that the FEN does not give cannot make up the armies.
        ImpossibleUnknowns = "impossible-unknowns",
        /// The FEN leaves it open who is out.
        ResultNeeded = "result-needed",

        /// The input holds no game, or several where one is needed.
        NotOneGame = "not-one-game",
        /// The record does not name its variant.
        NoVariant = "no-variant",
        /// The record ends before its first position.
        NoMoves = "no-moves",
        /// A tag is malformed.
        BadTag = "bad-tag",
        /// The record says one thing in two ways that disagree.
        ConflictingTags = "conflicting-tags",
        /// The `result` tag disagrees with the moves.
        WrongResult = "wrong-result",
        /// Moves follow the result.
        MoveAfterResult = "move-after-result",
        /// A comment is not closed.
        UnclosedComment = "unclosed-comment",
        /// A move names one piece and moves another.
        WrongPieceName = "wrong-piece-name",
        /// On a pipe, a record goes on after its line.
        SplitRecord = "split-record",
        /// The JSON is malformed, or is not that of a game.
        BadJson = "bad-json",
        /// The bytes are not text in an encoding that qiju reads there.
        BadEncoding = "bad-encoding",
        /// The `.jgs` file is damaged or cut short. The text gives the byte.
        DamagedReplay = "damaged-replay",
        /// The `.jgs` file says that something happened which QQ's rules do not give.
        ReplayBreaksRules = "replay-breaks-rules",

        /// The first word is no command.
        UnknownCommand = "unknown-command",
        /// The command's arguments are missing or malformed.
        BadArguments = "bad-arguments",
        /// There is no such option, house rule, variant or preset.
        UnknownName = "unknown-name",
        /// The option or house rule cannot have the value.
        BadValue = "bad-value",
        /// The house rule's value does not fit the variant.
        RuleDoesNotFit = "rule-does-not-fit",
        /// The file holds no networks that this qiju can use.
        BadNetwork = "bad-network",
        /// The last `position` or `load` was refused.
        NoPosition = "no-position",
        /// The input is past a stated limit.
        TooLong = "too-long",
        /// The file cannot be read.
        UnreadableFile = "unreadable-file",
        /// The host has no clock, no entropy, or too little memory.
        HostLacks = "host-lacks",
    }
}
