//! Refusals of records in all their forms.

super::wordings! {
    EMPTY_RECORD: Syntax NotOneGame, "the record is empty", "棋谱是空的";
    SEVERAL_GAMES: Syntax NotOneGame,
        "there is more than one game: another begins on line {0}",
        "不止一局棋：第 {0} 行开始是另一局";
    LAYOUT_FOR_GAME: Syntax NotOneGame,
        "this is a layout and no game: qiju layout reads it",
        "这是布阵而不是棋谱：请用 qiju layout 读取";
    LAYOUT_FOR_GAME_ON_BOARD: Syntax NotOneGame,
        "this is a layout and no game: start a game of Junqi, and load it while you arrange your pieces",
        "这是布阵而不是棋谱：请先开始一局军棋，在布阵时载入";
    RECORDS_AFTER_REPLAY: Syntax NotOneGame,
        "records follow this replay: give them in a file of their own",
        "复盘文件后面还跟着棋谱：请把它们另存为一个文件";
    NO_VARIANT: Syntax NoVariant,
        "a record begins with its variant, as in cc2 startpos: write it there, or give --variant",
        "棋谱应以玩法开头，例如 cc2 startpos：请写在开头，或者使用 --variant";
    NO_VARIANT_ON_BOARD: Syntax NoVariant,
        "a record begins with its variant, as in cc2 startpos: write it there",
        "棋谱应以玩法开头，例如 cc2 startpos：请写在开头";
    RECORD_CUT_SHORT: Syntax NoMoves,
        "the record ends before startpos or fen",
        "棋谱在 startpos 或 fen 之前就结束了";
    UNQUOTED_VALUE: Syntax BadTag,
        "the value of {0} is not quoted as in JSON: close the quotes before the next space, and write \
         \\\" for \" and \\\\ for \\",
        "{0} 的值没有按 JSON 的方式加引号：请在下一个空格之前合上引号，并把 \" 写成 \\\"，把 \\ 写成 \\\\";
    KEY_NOT_A_WORD: Syntax BadTag,
        "{0} cannot name a tag: write one word, without = or quotes",
        "{0} 不能用作标签名：请写一个词，不含 = 和引号";
    KEY_OF_RULE: Syntax BadTag,
        "{0} cannot name a tag: it names a house rule",
        "{0} 不能用作标签名：它是规则选项的名称";
    KEY_OF_LAYOUT: Syntax BadTag,
        "{0} cannot name a tag: it names a seat's layout",
        "{0} 不能用作标签名：它表示某个座位的布阵";
    NOT_A_PGN_TAG: Syntax BadTag,
        "{0} begins no tag: write one as in [Event \"club night\"]",
        "{0} 不是标签的开头：请写成 [Event \"club night\"] 这样";
    NOT_A_PAIR: Syntax BadTag,
        "{0} is not key=value, startpos or fen; a value with spaces needs double quotes",
        "{0} 不是 key=value、startpos 或 fen；含空格的值要加双引号";
    NOT_A_RESULT: Syntax BadTag,
        "the result tag says {0}: write the winners, as in p1 or p1,p3, or draw, or * if unfinished",
        "result 标签是 {0}：请写获胜方，例如 p1 或 p1,p3；和棋写 draw，未下完写 *";
    KEY_TWICE: Syntax ConflictingTags,
        "{0} is given twice, with different values",
        "{0} 出现了两次，而且值不同";
    TWO_STARTS: Syntax ConflictingTags,
        "the game has both a FEN tag and a first position of its own",
        "棋谱既有 FEN 标签，又另写了起始局面";
    TWO_VARIANTS: Syntax ConflictingTags,
        "the game is {0}, but its Variant tag says {1}",
        "棋谱的玩法是 {0}，Variant 标签却是 {1}";
    TWO_RESULTS: Syntax ConflictingTags,
        "the moves end with the result {0}, but the result tag says {1}",
        "着法末尾的结果是 {0}，result 标签却是 {1}";
    RESULT_TOO_SOON: Syntax WrongResult,
        "the result tag says {0}, but the game is not over: if it was given up or agreed, end the moves \
         with resign@SEAT or draw",
        "result 标签是 {0}，但对局还没有结束：如果是认输或议和，请在着法末尾加上 resign@座位 或 draw";
    WRONG_RESULT: Syntax WrongResult,
        "the result tag says {0}, but the moves give {1}",
        "result 标签是 {0}，但按着法应是 {1}";
    MOVE_AFTER_RESULT: Syntax MoveAfterResult,
        "{0} follows the result {1}: begin another game on a new line",
        "结果 {1} 后面还有 {0}：下一局请另起一行";
    UNCLOSED_COMMENT: Syntax UnclosedComment,
        "the comment that {0} opens after move {1} is not closed",
        "第 {1} 手之后以 {0} 开始的注释没有结束";
    WRONG_NAME: IllegalMove WrongPieceName,
        "it names the {0}, but the piece on {1} is {2}",
        "写的是{0}，但 {1} 上是{2}";
    WRONG_NAME_AS_DEALT: IllegalMove WrongPieceName,
        "it names the {0}, but the piece on {1} is {2}, as dealt for a record that gives no pieces",
        "写的是{0}，但 {1} 上是{2}（棋谱没有给出棋子，这是自动摆出的）";
    SPLIT_RECORD: Syntax SplitRecord,
        "this goes on with the game of line {0}, but on a pipe a whole record is judged at once: name the \
         file, as in qiju check games.txt",
        "这一行接着第 {0} 行的对局，但从管道读入时完整的棋谱会立即判定：请直接给出文件名，例如 qiju check games.txt";
    JSON_LINE: Syntax BadJson,
        "the line is not one whole JSON object of a game: {0}",
        "这一行不是一个完整的棋谱 JSON 对象：{0}";
    JSON_TEXT: Syntax BadJson,
        "the text is not one whole JSON object of a game: {0}",
        "这段文字不是一个完整的棋谱 JSON 对象：{0}";
    JSON_MEMBER: Syntax BadJson, "the JSON object's {0} must be a string", "JSON 对象的 {0} 必须是字符串";
    JSON_WITHOUT_GAME: Syntax BadJson,
        "a JSON object needs \"variant\" and \"moves\", or \"record\"",
        "JSON 对象要有 \"variant\" 和 \"moves\"，或者 \"record\"";
    JSON_OF_OTHER_THING: Syntax BadJson,
        "JSON holds games as objects, or as records in an array, and here is something else",
        "JSON 里的对局应是对象，或数组中的棋谱文本，这里却是别的内容";
    JSON_ARRAY_OPEN: Syntax BadJson, "the JSON array is not closed", "JSON 数组没有结束";
    NOT_UTF8: Syntax BadEncoding, "the line is not UTF-8 text", "这一行不是 UTF-8 文本";
    NOT_UTF8_OR_GBK: Syntax BadEncoding,
        "the line is neither UTF-8 nor GBK text: save the file as UTF-8",
        "这一行既不是 UTF-8 也不是 GBK 文本：请把文件另存为 UTF-8";
    NOT_A_LAYOUT_FILE: BadSetup BadEncoding,
        "the file is neither a .jql file nor text in UTF-8, UTF-16 or GBK",
        "这个文件既不是 .jql 文件，也不是 UTF-8、UTF-16 或 GBK 文本";
    JGS_NAME: Syntax DamagedReplay,
        "a QQ replay begins with 'QQGame JQS', and this file does not",
        "QQ 复盘文件应以 'QQGame JQS' 开头，这个文件不是";
    JGS_SHORT_HEADER: Syntax DamagedReplay,
        "the file is cut short in its header, which has {0} bytes",
        "文件头不完整，应有 {0} 字节";
    JGS_SHORT_ENTRY: Syntax DamagedReplay,
        "the file is cut short in entry {0} of {1}",
        "文件在第 {0} 条记录处中断，应有 {1} 条";
    JGS_PLAYERS: Syntax DamagedReplay,
        "the game has {0} players, and {1} chairs are taken",
        "对局有 {0} 名玩家，却有 {1} 个座位有人";
    JGS_SEATING: Syntax DamagedReplay,
        "a game has four players, or two who sit opposite each other",
        "对局应有四名玩家，或两名对坐的玩家";
    JGS_COLOR_TWICE: Syntax DamagedReplay, "two chairs have colour {0}", "有两个座位的颜色都是 {0}";
    JGS_CHAIR_COLOR: Syntax DamagedReplay,
        "a chair has colour {0}, and the colours are 0 to 3",
        "有个座位的颜色是 {0}，但颜色只有 0 到 3";
    JGS_PLAYER_COLOR: Syntax DamagedReplay, "no player has colour {0}", "没有玩家的颜色是 {0}";
    JGS_POINT: Syntax DamagedReplay, "the point {0},{1} is off the board", "位置 {0},{1} 在棋盘之外";
    JGS_EVENT: Syntax DamagedReplay,
        "there is no event {0}: they are 2 to 5",
        "没有 {0} 号事件：事件只有 2 到 5";
    JGS_ENTRY: Syntax DamagedReplay,
        "an entry begins with 5F or F5, and this one with {0}",
        "记录应以 5F 或 F5 开头，这一条却是 {0}";
    JGS_AFTER_END: Syntax DamagedReplay,
        "it comes after the entry that ends the game",
        "它出现在终局记录之后";
    JGS_DIFFERS: IllegalMove ReplayBreaksRules,
        "the file says that {0}, but by QQ's rules {1}",
        "文件记的是“{0}”，但按 QQ 的规则应是“{1}”";
}
