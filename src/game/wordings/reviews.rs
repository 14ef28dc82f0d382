//! Refusals of reviews and puzzles.

super::wordings! {
    HINDSIGHT_NEEDS_PIECES: Hidden PiecesUnknown,
        "hindsight needs every piece, and the record lacks some",
        "按真实棋盘复盘需要知道所有棋子，但棋谱里缺少一些";
    OTHER_GAME: Syntax BadArguments, "the review is not of this game", "这份复盘不是这局棋的";
    BAD_MARGIN: Syntax BadArguments,
        "the margin must be above 0% and at most 100%",
        "胜率差距必须大于 0%，且不超过 100%";
    NO_SOLUTION: Syntax BadTag,
        "a puzzle needs this tag, as in solution=d1e5",
        "题目必须有这个标签，例如 solution=d1e5";
    NOT_ON_BOARD: Syntax BadTag, "{0} is no move on the board", "{0} 不是棋盘上的着法";
    NOT_THE_SOLVER: Syntax BadTag, "it must end with a move of {0}", "最后一手必须由 {0} 来走";
    SOLUTION_TOO_LONG: TooLong TooLong, "it may have at most {0} moves", "最多只能有 {0} 手";
}
