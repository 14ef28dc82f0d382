//! Refusals of FENs.

super::wordings! {
    NO_START: Syntax NotAPosition,
        "a position begins with startpos or fen, and here is {0}",
        "局面应以 startpos 或 fen 开头，这里是 {0}";
    STRAY_AFTER_START: Syntax NotAPosition,
        "only the word moves may follow startpos, and here is {0}",
        "startpos 后面只能跟 moves，这里是 {0}";
    EMPTY_FEN: BadPosition NotAPosition, "the FEN is empty", "FEN 是空的";
    NO_TURN: BadPosition NotAPosition,
        "the FEN lacks the seat to move, such as p1",
        "FEN 缺少轮到走棋的座位，例如 p1";
    ROW_COUNT: BadPosition WrongBoardSize,
        "this board has {0} rows, and the FEN has {1}",
        "棋盘有 {0} 行，FEN 里有 {1} 行";
    ROW_LENGTH: BadPosition WrongBoardSize,
        "row {0} has {1} holes, and the FEN gives {2}: {3}",
        "{0} 行有 {1} 个孔位，FEN 里有 {2} 个：{3}";
    RANK_LENGTH: BadPosition WrongBoardSize,
        "rank {0} has {1} points, and its row in the FEN has {2}",
        "第 {0} 行有 {1} 个位置，FEN 里却有 {2} 个";
    UNKNOWN_FIELD: BadPosition BadField,
        "{0} is no field of this FEN: they are {1}:",
        "{0} 不是这种 FEN 的字段：可用的有 {1}:";
    FIELD_TWICE: BadPosition BadField, "the FEN has two {0}: fields", "FEN 里有两个 {0}: 字段";
    FIELD_VALUE: BadPosition BadField,
        "the {0}: field is {1}: write {0}:{2}",
        "{0}: 字段是 {1}：请写成 {0}:{2}";
    PLAYED_COUNTS: BadPosition BadField,
        "played: needs a count for each of the {0} seats, and has {1}",
        "played: 要为 {0} 个座位各写一个数，这里有 {1} 个";
    TOO_MANY_SKIPS: BadPosition BadField,
        "{0} has {1} skips, and a seat has fewer than SkipLimit, {2}",
        "{0} 跳过了 {1} 次，但次数必须小于 SkipLimit（{2}）";
    OUT_WITH_PEGS: BadPosition FieldContradictsBoard,
        "{0} is out, so its pegs should have left the board",
        "{0} 已经出局，它的棋子不应留在棋盘上";
    OUT_WITHOUT_TEAM: BadPosition FieldContradictsBoard,
        "{0} is out or has no pegs, and a team is out only as a whole",
        "{0} 已经出局或没有棋子，但一队只能整队出局";
    DONE_TWICE: BadPosition FieldContradictsBoard,
        "done: names {0} twice, or it is not in the game",
        "done: 里 {0} 出现了两次，或者它不在对局中";
    DONE_TOO_SOON: BadPosition FieldContradictsBoard,
        "done: names {0}, which has not filled its goal",
        "done: 里有 {0}，但它还没有填满目标区";
    FLIPS_AND_ARMY: BadPosition FieldContradictsBoard,
        "flips: says that nobody has an army, and army: that p1 has one",
        "flips: 表示还没有定色，army: 却表示 p1 已经定色";
    NOTHING_TO_FLIP: BadPosition FieldContradictsBoard,
        "flips: says that nobody has an army, but no piece is left to turn up",
        "flips: 表示还没有定色，但已经没有棋子可翻";
    IDLE_POOL: BadPosition FieldContradictsBoard,
        "the FEN has a pool: field, but no 0U to draw from it",
        "FEN 里有 pool: 字段，却没有 0U";
    RESULT_AGAINST_PEGS: BadPosition ImpossibleResult,
        "the result '{0}' does not fit the pegs",
        "结果 '{0}' 与棋子的位置不符";
    RESULT_AGAINST_RULES: BadPosition ImpossibleResult,
        "no game of this variant ends with winner {0} and reason {1}",
        "这种玩法不会以 winner {0}、reason {1} 结束";
    WINNER_WITHOUT_FLAG: BadPosition ImpossibleResult,
        "{0} cannot have won without a flag",
        "{0} 没有军旗，不可能获胜";
    SEAT_WITHOUT_PEGS: BadPosition MissingPieces, "{0} has no pegs", "{0} 没有棋子";
    NO_FLAGS: BadPosition MissingPieces, "no seat has a flag", "没有任何一方有军旗";
    STRANDED_IN_CAMP: BadPosition StrandedInCamp,
        "{0} is a camp, which a {1} cannot have entered",
        "{0} 是行营，{1}不可能在里面";
    NO_ROOM_FOR_FLAGS: BadPosition ImpossibleUnknowns,
        "too few pieces lie face down to hold the flags that are not on the board",
        "未翻开的棋子太少，放不下还没出现的军旗";
    POOL_TOO_SMALL: BadPosition ImpossibleUnknowns,
        "the FEN has {0} pieces 0U, and only {1} that they can be",
        "FEN 里有 {0} 枚 0U，但可供选择的棋子只有 {1} 枚";
    NO_ARMY_FITS: BadPosition ImpossibleUnknowns,
        "no army fits the U pieces: flags stand in headquarters, mines in the last two rows, and a \
         commander is alive until its flag is shown",
        "这些 U 凑不成一方的棋子：军旗要在大本营，地雷要在最后两排，而且亮旗之前司令一定还在";
    RESULT_NEEDED: BadPosition ResultNeeded,
        "the U pieces leave it open who is out: add the result: field",
        "因为有 U，无法判定谁已出局：请加上 result: 字段";
}
