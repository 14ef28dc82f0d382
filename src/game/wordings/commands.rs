//! Refusals of commands, options and files.

super::wordings! {
    UNKNOWN_COMMAND: UnknownCommand UnknownCommand,
        "{0} is no command: help lists them",
        "{0} 不是命令：help 会列出所有命令";
    NEEDS_MORE: Syntax BadArguments, "{0} needs more: write {1}", "{0} 缺少参数：请写 {1}";
    CANNOT_TAKE: Syntax BadArguments, "{0} cannot take {1}: write {2}", "{0} 不接受 {1}：请写 {2}";
    NEEDS_HEX: Syntax BadArguments,
        "{0} needs two hex digits for each byte, with no spaces",
        "{0} 要求每个字节写两位十六进制数，中间不留空格";
    NEEDS_PATH: Syntax BadArguments, "{0} needs the path of the file", "{0} 缺少文件路径";
    NEEDS_NUMBER: Syntax BadArguments, "{0} needs a number after it", "{0} 后面要跟一个数";
    NOT_A_NUMBER: Syntax BadArguments, "{0} cannot be {1}: write a whole number", "{0} 不能是 {1}：请写整数";
    PERFT_EXTRA: Syntax BadArguments,
        "perft takes only a depth, and here is {0}",
        "perft 只接受深度，这里还有 {0}";
    PERFT_DEPTH: Syntax BadArguments, "perft needs a depth from 1 to {0}", "perft 的深度应为 1 到 {0}";
    UNKNOWN_LIMIT: Syntax BadArguments,
        "{0} is no limit of go: write one such as depth, nodes, movetime, infinite, ponder, searchmoves, \
         movestogo, p1time or p1inc",
        "{0} 不是 go 的参数：请写 depth、nodes、movetime、infinite、ponder、searchmoves、movestogo、p1time、p1inc 等";
    NEEDS_SEARCH_MOVE: Syntax BadArguments, "searchmoves needs a move after it", "searchmoves 后面要跟着法";
    NOT_SEARCHED: IllegalMove BadArguments,
        "{0}: only moves on the board are searched",
        "{0}：只能搜索棋盘上的着法";
    UNKNOWN_OPTION: BadOption UnknownName, "there is no option {0}", "没有 {0} 这个选项";
    UNKNOWN_RULE: BadOption UnknownName, "there is no house rule {0}", "没有 {0} 这个规则选项";
    UNKNOWN_VARIANT: BadOption UnknownName,
        "{0} is no variant: they are {1}",
        "没有 {0} 这种玩法：可用的有 {1}";
    UNKNOWN_PRESET: BadOption UnknownName,
        "{0} is no preset: they are {1}",
        "没有 {0} 这套预设规则：可用的有 {1}";
    RULE_OF_OTHER_GAME: BadOption UnknownName,
        "{0} has no house rule {1}: its rules are {2}",
        "{0} 没有 {1} 这个规则选项：可用的有 {2}";
    PRESET_OF_OTHER_GAME: BadOption RuleDoesNotFit, "the preset {0} is not for {1}", "预设规则 {0} 不适用于 {1}";
    WRITE_ONE_OF: BadOption BadValue, "write {0}", "请写 {0}";
    WRITE_NUMBER: BadOption BadValue, "write a whole number from {0} to {1}", "请写 {0} 到 {1} 的整数";
    WRITE_SEED: BadOption BadValue,
        "write random, or a whole number from 0 to {0}",
        "请写 random，或 0 到 {0} 的整数";
    UNKNOWN_TRIANGLE: BadOption BadValue, "{0} is no triangle: they are {1}", "{0} 不是三角区：可用的有 {1}";
    TOO_MANY_TRIANGLES: BadOption BadValue, "the star has only six triangles", "棋盘只有六个三角区";
    WRITE_TRIANGLES: BadOption BadValue,
        "name a triangle for each seat, as in S,N",
        "请为每个座位指定一个三角区，例如 S,N";
    WRITE_COLORS: BadOption BadValue,
        "name one to six colours, as in red,blue",
        "请写一到六种颜色，例如 red,blue";
    UNKNOWN_COLOR: BadOption BadValue,
        "{0} is no colour: write a CSS name such as teal, or #rrggbb",
        "{0} 不是颜色：请写 teal 这样的 CSS 名称，或 #rrggbb";
    WRITE_TEAMS: BadOption BadValue,
        "join partners with + and part the teams with commas, as in p1+p3,p2+p4",
        "队友之间用 + 连接，各队之间用逗号分开，例如 p1+p3,p2+p4";
    SEAT_TWICE: BadOption BadValue, "{0} is named twice", "{0} 出现了两次";
    UNEQUAL_TEAMS: BadOption BadValue,
        "name two or more teams of the same size, as in p1+p3,p2+p4",
        "至少要有两队，而且人数相同，例如 p1+p3,p2+p4";
    TRIANGLE_COUNT: BadOption RuleDoesNotFit,
        "Seats is {0}: it names {1} triangles, and cc{2} needs {2}",
        "Seats 是 {0}：写了 {1} 个三角区，但 cc{2} 需要 {2} 个";
    TRIANGLES_OVERLAP: BadOption RuleDoesNotFit,
        "Seats is {0}: with {1} pegs the starts {2} and {3} overlap",
        "Seats 是 {0}：每方 {1} 枚棋子时，起始区 {2} 和 {3} 会重叠";
    TEAMS_OF_OTHER_SEATS: BadOption RuleDoesNotFit,
        "Teams is {0}: for cc{1} it must name each of p1 to p{1}, and no other seat",
        "Teams 是 {0}：cc{1} 要求写出 p1 到 p{1} 的每个座位，不能有别的座位";
    NOT_A_NETWORK: BadOption BadNetwork, "it is no qiju network file", "这不是 qiju 的网络文件";
    NETWORK_VERSION: BadOption BadNetwork,
        "its format is version {0}, and this qiju reads {1}",
        "文件格式是第 {0} 版，这个 qiju 读取的是第 {1} 版";
    NETWORK_DAMAGED: BadOption BadNetwork,
        "the network file is damaged or cut short",
        "网络文件已损坏或不完整";
    NETWORK_NAME: BadOption BadNetwork,
        "this qiju has no use for a network named {0}",
        "这个 qiju 用不到名为 {0} 的网络";
    NETWORK_SHAPE: BadOption BadNetwork,
        "the {0} network has the wrong shape: it needs {1} inputs, {2} sides, and up to {3} units in \
         multiples of {4}",
        "{0} 网络的形状不对：应有 {1} 个输入、{2} 个视角，单元数不超过 {3} 且是 {4} 的倍数";
    NO_POSITION: NoPosition NoPosition,
        "there is no position, since the last position or load was refused",
        "现在没有局面，因为上一条 position 或 load 被拒绝了";
    LINE_TOO_LONG: TooLong TooLong, "the line is longer than 1 MiB", "这一行超过了 1 MiB";
    GAME_TOO_LONG: TooLong TooLong, "the game is longer than 1 MiB", "这局棋谱超过了 1 MiB";
    TOO_MANY_MOVES: TooLong TooLong, "a game has at most {0} moves", "一局最多 {0} 手";
    CHAIN_TOO_LONG: TooLong TooLong, "a chain has at most {0} points", "一条路线最多 {0} 个位置";
    TAGS_TOO_LONG: TooLong TooLong, "a game's tags may hold at most 1 MiB", "一局的标签合计不能超过 1 MiB";
    TOO_MANY_BRACKETS: TooLong TooLong,
        "a game has at most {0} PGN tags and comments before its moves",
        "着法之前最多只能有 {0} 个 PGN 标签和注释";
    FILE_TOO_LONG: TooLong TooLong, "a {0} file has at most {1} MiB", "{0}文件不能超过 {1} MiB";
    LAYOUT_TOO_LONG: TooLong TooLong,
        "the file is too large for a layout: it is over 64 KiB",
        "文件超过 64 KiB，不可能是布阵";
    REPLAY_TOO_LONG: TooLong TooLong,
        "the file is too large for a QQ replay: it is over 1 MiB",
        "文件超过 1 MiB，不可能是 QQ 复盘文件";
    DIRECTORY: Io UnreadableFile, "it is a directory, not a {0} file", "这是文件夹，不是{0}文件";
    DEVICE: Io UnreadableFile, "it is a device or pipe, not a {0} file", "这是设备或管道，不是{0}文件";
    UNREADABLE: Io UnreadableFile, "{0}", "无法读取文件：{0}";
    NO_CLOCK: Io HostLacks,
        "there is no clock here to time a search by: limit it by nodes or depth alone",
        "这里没有时钟，无法为搜索计时：请只用 nodes 或 depth 来限制";
    NO_ENTROPY: Io HostLacks,
        "there is no source of entropy here: set Seed to a number",
        "这里没有随机源：请把 Seed 设为一个数";
    NO_MEMORY: BadOption HostLacks,
        "the system has no {0} MiB to give for Hash",
        "系统无法为 Hash 分配 {0} MiB 内存";
}
