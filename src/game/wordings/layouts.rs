//! Refusals of Junqi layouts and their files.

super::wordings! {
    BOMB_IN_FRONT_ROW: BadSetup BombInFrontRow,
        "no bomb may stand in the front row, but {0}",
        "炸弹不能放在第一排，但{0}";
    MINE_TOO_FAR_FORWARD: BadSetup MineTooFarForward,
        "mines must stand in the last two rows, but {0}",
        "地雷只能放在最后两排，但{0}";
    FLAG_OUTSIDE_HEADQUARTERS: BadSetup FlagOutsideHeadquarters,
        "the flag must stand in a headquarters, but {0}",
        "军旗必须放在大本营，但{0}";
    NOT_ONE_ARMY: BadSetup WrongPieceCounts,
        "the layout is not one army: it has {0}",
        "布阵的棋子数目不对：{0}";
    TOO_MANY_OF_KIND: BadPosition WrongPieceCounts,
        "{0} has {1}, and may have {2} at most",
        "{0} 有 {1}，但最多只能有 {2} 个";
    LAYOUT_SIZE: BadSetup WrongArmySize,
        "a layout has 25 pieces, and this one has {0}",
        "布阵要有 25 枚棋子，这里有 {0} 枚";
    TOO_MANY_PIECES: BadPosition WrongArmySize,
        "{0} has {1} pieces, and an army has 25",
        "{0} 有 {1} 枚棋子，但每方只有 25 枚";
    TOO_MANY_PEGS: BadPosition WrongArmySize,
        "{0} has {1} pegs, and a player has {2}",
        "{0} 有 {1} 枚棋子，但每方只有 {2} 枚";
    NOT_A_PIECE: BadSetup NotAPiece,
        "piece {0} of the layout is {1}: write one of {2}, or a Chinese name",
        "布阵的第 {0} 枚棋子是 {1}：请写 {2} 之一，或棋子的中文名称";
    NOT_A_PEG: BadPosition NotAPiece,
        "{0} holds '{1}': write '.' or a seat's digit, 1 to {2}",
        "{0} 上写的是 '{1}'：请写 '.' 或座位号 1 到 {2}";
    NOT_A_FEN_PIECE: BadPosition NotAPiece, "{0} cannot stand on {1}: {2}", "{0} 不能放在 {1}：{2}";
    BACK_ROW_FIRST: BadSetup BackRowFirst,
        "the back row comes first: write the front row first, as its owner sees it",
        "最后一排写在了最前面：请按自己一方的视角，从第一排写起";
    NO_LAYOUTS: BadSetup NoLayouts, "{0} has no layouts to set up", "{0} 不需要布阵";
    LAYOUT_NEEDED: BadSetup PiecesUnknown,
        "{0} needs every layout, and {1} has none",
        "{0} 需要各方的布阵，但没有 {1} 的";
    NO_LAYOUT_IN_FILE: BadSetup NotOneLayout, "the file holds no layout", "文件里没有布阵";
    SEVERAL_LAYOUTS: BadSetup NotOneLayout,
        "the file holds {0} layouts, where one is needed",
        "文件里有 {0} 个布阵，但只需要一个";
    JQL_NAME: BadSetup DamagedJql,
        "a .jql file begins with 'QQGame JQL File', and this one does not",
        ".jql 文件应以 'QQGame JQL File' 开头，这个文件不是";
    JQL_SIZE: BadSetup DamagedJql,
        "a .jql file has {0} bytes, and this one has {1}",
        ".jql 文件应有 {0} 字节，这个文件有 {1} 字节";
    JQL_PIECE_IN_CAMP: BadSetup DamagedJql,
        "the .jql file has code {0} in row {1}, column {2}, which is a camp and must be empty",
        ".jql 文件第 {1} 排第 {2} 列的代码是 {0}，但那里是行营，必须空着";
    JQL_NO_PIECE: BadSetup DamagedJql,
        "the .jql file has code {0} in row {1}, column {2}, which needs a piece, from 2 to 13",
        ".jql 文件第 {1} 排第 {2} 列的代码是 {0}，但那里应有棋子，代码为 2 到 13";
}
