//! Refusals of moves in any game.

super::wordings! {
    NOT_A_MOVE: Syntax NotAMove,
        "{0} is not a move: write two points, as in d1e5",
        "{0} 不是着法：请写起点和终点，例如 d1e5";
    NOT_AN_ENDING: Syntax NotAnEnding,
        "{0} is not an ending: write the outcome or piece, then any flag@POINT, out@SEAT and reason@WORD",
        "{0} 不是着法的结果：请先写胜负或翻出的棋子，再按需要写 flag@位置、out@座位 和 reason@原因";
    NOT_A_POINT: Syntax NotAPoint, "{0} is not a point: write one as in d1", "{0} 不是位置：请写成 d1 这样";
    NOT_A_SEAT: Syntax NotASeat, "{0} is not a seat: write p1 to p6", "{0} 不是座位：请写 p1 到 p6";
    NO_SUCH_HOLE: IllegalMove NoSuchPoint, "the star has no hole {0}", "棋盘上没有 {0} 这个孔位";
    NO_SUCH_POINT: IllegalMove NoSuchPoint, "this board has no point {0}", "棋盘上没有 {0} 这个位置";
    NOT_ON_BOARD: Syntax NoSuchPoint, "{0} is not on the board", "{0} 不在棋盘上";
    NO_SUCH_SEAT: Syntax NoSuchSeat, "{0} has no seat {1}", "{0} 没有 {1} 这个座位";
    GAME_LACKS_SEAT: IllegalMove NoSuchSeat, "this game has no {0}", "本局没有 {0} 这个座位";
    SEAT_NOT_IN_GAME: IllegalMove NoSuchSeat, "{0} has no seat in this game", "本局没有 {0} 这个座位";
    FIRST_NOT_IN_GAME: BadOption NoSuchSeat,
        "First is {0}, but this game has no such seat",
        "First 是 {0}，但本局没有这个座位";
    TURN_NOT_IN_GAME: BadPosition NoSuchSeat,
        "the seat to move is {0}, but this game has p1 to p{1}",
        "轮到走棋的是 {0}，但本局只有 p1 到 p{1}";
    WINNER_NOT_IN_GAME: BadPosition NoSuchSeat,
        "the result names {0}, but this game has p1 to p{1}",
        "结果里有 {0}，但本局只有 p1 到 p{1}";
    OUT_NOT_IN_GAME: BadPosition NoSuchSeat,
        "out: names {0}, which has no seat in this game",
        "out: 里有 {0}，但本局没有这个座位";
    NO_PEG: IllegalMove Empty, "there is no peg on {0}", "{0} 上没有棋子";
    EMPTY: IllegalMove Empty, "{0} is empty", "{0} 上没有棋子";
    RIVALS_PEG: IllegalMove NotYourPiece,
        "the peg on {0} is {1}'s, and it is {2}'s turn",
        "{0} 上是 {1} 的棋子，现在轮到 {2} 走";
    RIVALS_PIECE: IllegalMove NotYourPiece,
        "the piece on {0} is {1}'s, and it is {2}'s turn",
        "{0} 上是 {1} 的棋子，现在轮到 {2} 走";
    SAME_HOLE: IllegalMove SamePoint, "a move may not end where it starts, on {0}", "起点和终点不能都是 {0}";
    SAME_POINT: IllegalMove SamePoint,
        "a move leads from {0} to another point; only flip play turns pieces up",
        "棋子要从 {0} 走到别的位置；只有翻棋才能翻子";
    OCCUPIED: IllegalMove Occupied, "{0} is occupied", "{0} 上已有棋子";
    OWN_PIECE: IllegalMove Occupied, "{0} is occupied by {1}'s own piece", "{0} 上是 {1} 自己的棋子";
    ALLYS_PIECE: IllegalMove Occupied, "{0} is occupied by {1}'s ally {2}", "{0} 上是 {1} 的对家 {2} 的棋子";
    PASS_WITH_MOVE: IllegalMove CannotPass,
        "only a player with no move may pass, and {0} has {1}",
        "无棋可走时才能停一手，而 {0} 可以走 {1}";
    PASS_FOR_SKIP: IllegalMove CannotPass,
        "Junqi has no pass: write skip@{0}",
        "军棋不能停一手：跳过请写 skip@{0}";
    PASS_IN_JUNQI: IllegalMove CannotPass,
        "Junqi has no pass: a seat with no move is out",
        "军棋不能停一手：无棋可走即出局";
    SKIP_IN_CHECKERS: IllegalMove CannotSkip, "only Junqi has skipped turns", "只有军棋才能跳过一手";
    SKIP_WITHOUT_LIMIT: IllegalMove CannotSkip,
        "no turn may be skipped while SkipLimit is 0",
        "SkipLimit 为 0 时不能跳过";
    SKIP_OUT_OF_TURN: IllegalMove CannotSkip,
        "only the seat to move skips, and it is {0}'s turn",
        "只有轮到的一方才能跳过，现在轮到 {0}";
    OUT_ALREADY: IllegalMove NotPlaying, "{0} is out already", "{0} 已经出局";
    FINISHED: IllegalMove NotPlaying, "{0} has finished", "{0} 已经全部到达";
    NO_WAY_TO_GIVE_UP: IllegalMove NotAWayToGiveUp,
        "a seat gives up by resign, timeout or forfeit",
        "退出对局只能用 resign、timeout 或 forfeit";
    GAME_OVER: GameOver GameOver, "the game is over: {0}", "对局已经结束：{0}";
    NOTHING_TO_UNDO: IllegalMove NothingToUndo, "there is no move to take back", "没有可以悔的棋";
    NOTHING_TO_REDO: IllegalMove NothingToRedo, "there is no move to make again", "没有可以恢复的着法";
    NO_SUCH_PLY: Syntax NoSuchPly, "there is no move {0}: the game has {1}", "没有第 {0} 手：本局共 {1} 手";
    OUTCOME_NEEDED: Hidden OutcomeNeeded,
        "how the fight ends is not known here: add :wins, :loses or :trades to the move",
        "无法判定这次交战的结果：请在着法后加上 :wins（胜）、:loses（负）或 :trades（同归于尽）";
    PIECE_NEEDED: Hidden PieceNeeded,
        "the piece is not known here: add it to the move, as in :2M",
        "不知道翻出的是什么棋子：请加在着法后面，例如 :2M";
    OUTS_NEEDED: Hidden FlagOrOutNeeded,
        "why seats go out is not known here: add each out@SEAT in order, and any reason@WORD",
        "无法判定出局的原因：请按顺序加上每个 out@座位，必要时再加 reason@原因";
    FLAG_NEEDED: Hidden FlagOrOutNeeded,
        "the move shows a flag or puts a seat out: add flag@POINT or out@SEAT to say which",
        "这步棋会亮出军旗或使一方出局：请加上 flag@位置 或 out@座位 来说明";
    IMPOSSIBLE_MOVE: IllegalMove ImpossibleOutcome,
        "no arrangement of the hidden pieces allows it",
        "暗子无论怎样摆，都走不出这步棋";
    IMPOSSIBLE_ENDING: IllegalMove ImpossibleOutcome,
        "no arrangement of the hidden pieces lets it end '{0}'",
        "暗子无论怎样摆，结果都不可能是 '{0}'";
    IMPOSSIBLE_BARE_ENDING: IllegalMove ImpossibleOutcome,
        "no arrangement of the hidden pieces lets it end '{0}' with no further flag@ or out@",
        "暗子无论怎样摆，结果都不可能只是 '{0}' 而没有别的 flag@ 或 out@";
    WRONG_ENDING: IllegalMove WrongOutcome,
        "it does not end '{0}': the move is {1}",
        "结果不是 '{0}'：这步棋是 {1}";
    OWN_PIECES_UNKNOWN: Hidden PiecesUnknown,
        "{0}'s own pieces were not given, so what it knows is unknown here",
        "没有给出 {0} 自己的棋子，所以不知道它掌握哪些信息";
    PERFT_OF_UNKNOWN: Hidden PiecesUnknown,
        "perft beyond depth 1 needs every piece, and some are U",
        "深度超过 1 的 perft 需要知道所有棋子，但有些是 U";
    SEAT_NOT_RECORDED: Hidden PiecesUnknown,
        "{0}'s own pieces are not in the record, so what it knew is unknown",
        "棋谱里没有 {0} 自己的棋子，所以不知道它当时掌握哪些信息";
    NO_SEAT_RECORDED: Hidden PiecesUnknown,
        "no seat's own pieces are in the record, so what it knew is unknown",
        "棋谱里没有任何一方自己的棋子，所以不知道各方当时掌握哪些信息";
}
