//! Refusals of moves in Junqi.

super::wordings! {
    FACE_UP: IllegalMove FaceUp, "the piece on {0} is already face up", "{0} 上的棋子已经翻开";
    MOVER_FACE_DOWN: IllegalMove FaceDown,
        "the piece on {0} lies face down: turn it up with {0}{0}",
        "{0} 上的棋子还没翻开：请用 {0}{0} 翻子";
    TARGET_FACE_DOWN: IllegalMove FaceDown,
        "the piece on {0} lies face down, and cannot be attacked",
        "{0} 上的棋子还没翻开，不能进攻";
    NO_ARMY_YET: IllegalMove NoArmyYet,
        "nobody has an army yet, so all only turn pieces up (ArmyClaim)",
        "还没有定色，双方只能翻子（ArmyClaim）";
    NEVER_MOVES: IllegalMove NeverMoves,
        "the piece on {0} is a {1}, which never moves",
        "{0} 上是{1}，不能移动";
    IN_HEADQUARTERS: IllegalMove InHeadquarters,
        "{0} is a headquarters, and a piece there never moves",
        "{0} 是大本营，里面的棋子不能移动";
    MOUNTAIN: IllegalMove Mountain, "mountains part {0} from {1}", "{0} 和 {1} 之间隔着山界";
    MOUNTAIN_FOR_ENGINEERS: IllegalMove Mountain,
        "mountains part {0} from {1}, and only an engineer crosses them",
        "{0} 和 {1} 之间隔着山界，只有工兵能越过";
    NO_ROAD: IllegalMove TooFar,
        "no road joins {0} to {1} in one step, and {2} is not on a railway",
        "从 {0} 沿公路一步到不了 {1}，而 {2} 不在铁路上";
    ROAD_IN_CHAIN: IllegalMove TooFar,
        "{0} to {1} is a road, where a move is a single step",
        "{0} 到 {1} 是公路，只能走一步";
    LINE_BLOCKED: IllegalMove Blocked,
        "the piece on {0} blocks the railway from {1} to {2}",
        "{0} 上的棋子挡住了从 {1} 到 {2} 的铁路";
    CHAIN_BLOCKED: IllegalMove Blocked, "the piece on {0} blocks the railway", "{0} 上的棋子挡住了铁路";
    ALL_WAYS_BLOCKED: IllegalMove AllWaysBlocked,
        "pieces block every railway from {0} to {1}",
        "从 {0} 到 {1} 的铁路都被棋子挡住了";
    CORNER: IllegalMove NotAnEngineer,
        "no one railway line joins {0} to {1}, and only an engineer turns corners",
        "{0} 和 {1} 不在同一条铁路线上，只有工兵能拐弯";
    CORNER_IN_CHAIN: IllegalMove NotAnEngineer,
        "the chain leaves its railway line, and only an engineer turns corners",
        "这条路线离开了所在的铁路线，只有工兵能拐弯";
    POINT_TWICE: IllegalMove BrokenChain, "the chain comes to {0} twice", "这条路线两次经过 {0}";
    GAP_IN_CHAIN: IllegalMove BrokenChain,
        "{0} and {1} are not neighbours: a chain names every point",
        "{0} 和 {1} 不相邻：路线要写出经过的每个位置";
    IN_CAMP: IllegalMove InCamp,
        "{0} is a camp, where a piece cannot be attacked",
        "{0} 是行营，不能进攻里面的棋子";
    FLAG_BEHIND_MINES: IllegalMove FlagBehindMines,
        "the flag on {0} is safe until its three mines are gone (FlagNeeds)",
        "挖光三颗地雷之前，不能进攻 {0} 上的军旗（FlagNeeds）";
    FLAG_NEEDS_ENGINEER: IllegalMove FlagNeedsEngineer,
        "only an engineer may attack the flag on {0} (FlagNeeds)",
        "只有工兵能进攻 {0} 上的军旗（FlagNeeds）";
    NOT_LOWEST_RANK: IllegalMove NotLowestRank,
        "only the lowest rank that its army has left may attack {0} (LowestRankClears)",
        "只有本方现存最小的棋子才能进攻 {0}（LowestRankClears）";
    SUICIDE: IllegalMove Suicide,
        "the attack on {0} would lose, and Suicide is false",
        "进攻 {0} 必败，而本局不允许送子（Suicide）";
}
