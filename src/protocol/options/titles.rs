//! What a menu calls each option, house rule and value, in every language.

use super::{OptionInfo, OptionKind};
use crate::game::Language;

/// The name, its English and its Chinese title, and what it means in Chinese.
#[rustfmt::skip]
const OPTIONS: &[[&str; 4]] = &[
    ["Threads", "Threads", "线程数", "搜索使用的线程数。"],
    ["Hash", "Hash table", "置换表", "置换表的大小，单位为 MiB。"],
    ["MultiPV", "Lines shown", "候选着法数", "为多少个最佳着法输出 info 行。"],
    ["Seed", "Seed", "发牌种子", "翻棋的摆放和未给出的布阵从何而来：一个数，或者 random。"],
    ["SearchSeed", "Search seed", "搜索种子", "搜索中的随机选择从何而来。"],
    ["Skill", "Skill", "棋力", "棋力等级，最高一级是全力。"],
    ["MoveOverhead", "Move overhead", "通信余量", "每步棋为传给客户端而预留的毫秒数。"],
    ["Ponder", "Ponder", "后台思考", "bestmove 是否给出预计的应着，供后台思考。"],
    ["Style", "Style", "行棋方式", "由谁选择着法：引擎，或者用来衡量引擎的基准棋手。"],
    ["Eval", "Evaluation", "评估方式", "用神经网络（如果该玩法有）还是手写的函数评估局面。"],
    ["EvalFile", "Network file", "网络文件", "用来代替内置网络的文件。"],
    ["UCI_Variant", "Game", "玩法", "下哪一种棋。"],
    ["Warnings", "Warnings", "警告", "命令可能不合本意时，是否用 info string 行提醒。"],
    ["Language", "Language", "语言", "拒绝原因、help 以及选项和规则名称所用的语言。"],
    ["First", "First to move", "先手", "第一个走棋的座位。"],
    ["Triangles", "Closed triangles", "禁停区", "棋子不能停在哪里：他人的三角区、自己两区以外的三角区，或者不限。"],
    ["Blocking", "Blocked goal", "堵门", "对方棋子占着目标区时怎么办：换位、填满即胜，或者不处理。"],
    ["GoalLock", "Goal lock", "进营不出", "进入目标区的棋子不能再离开。"],
    ["LongJumps", "Long jumps", "等距跳", "可以隔空跳过远处的一枚棋子，落在等距的位置。"],
    ["Seats", "Starting triangles", "起始位置", "按行棋顺序列出起始三角区，例如 S,NW。"],
    ["Colors", "Colours", "颜色", "各座位棋子的颜色，例如 red,blue。"],
    ["PlayOut", "Play for places", "决出名次", "有人获胜后，其余玩家继续下。"],
    ["MoveLimit", "Move limit", "步数上限", "每方走满这么多步判和，0 表示不限。"],
    ["Pegs", "Pegs", "棋子数", "每方的棋子数。"],
    ["LastReply", "Last reply", "后手补一步", "后手紧接着也能走完则判和。"],
    ["NoMove", "No move left", "无子可走", "无子可走的一方停一手，或判负并终局。"],
    ["RepetitionDraw", "Draw by repetition", "重复局面判和", "同一局面第三次出现则判和。不设置时，军棋没有这条规则。"],
    ["Teams", "Teams", "组队", "同队各色全部到家即获胜，例如 p1+p3,p2+p4。"],
    ["QuietLimit", "Moves without a fight", "无交战上限", "连续这么多步没有交战或翻子则终局，0 表示不限。"],
    ["QuietResult", "Result without a fight", "无交战结果", "两国军棋达到无交战上限时判和，或判走出这一步的一方负。"],
    ["RevealFlag", "Reveal the flag", "亮旗", "司令阵亡后亮出军旗。"],
    ["Mines", "Mines", "地雷", "炸死棋子后，地雷保留还是一起消失。"],
    ["HqLock", "Headquarters lock", "大本营锁子", "大本营里的棋子不能移动。不设置时，翻棋没有这条规则。"],
    ["Mountains", "Mountains", "山界", "两国军棋里工兵能否越过山界。"],
    ["FlagNeeds", "Taking the flag needs", "扛旗条件", "翻棋里进攻军旗的条件：挖光地雷、只限工兵，或者两者都要。"],
    ["Suicide", "Losing attacks", "允许送子", "明棋和翻棋里允许必败的进攻。"],
    ["SkipLimit", "Skipped turns", "跳过次数", "跳过满这么多次即出局，0 表示不能跳过。"],
    ["ImmobileCheck", "Out with no move", "无棋可走出局", "每步之后都检查，或只在自己交战之后检查。"],
    ["ImmobileFirst", "No move outweighs the flag", "无棋可走优先判负", "扛旗后无棋可走的一方仍然判负。"],
    ["EngineersFly", "Engineers fly", "工兵越子", "工兵在铁路上可以越过其他棋子。"],
    ["MiddleCrossing", "Middle crossing", "中路", "两座山之间的 c6–c7 是铁路还是公路。"],
    ["TwoSeatBoard", "Board", "棋盘", "用两国棋盘，或在四国棋盘上对坐。"],
    ["ArmyClaim", "Claiming an army", "定色", "首翻定色，或同一人连续两次翻出同色才定色。"],
    ["LowestRankClears", "Lowest rank clears mines", "最小子挖雷扛旗", "只有本方现存最小的棋子才能挖雷、扛旗，而且挖雷必胜。"],
];

/// The word, and its English and its Chinese title. A word has one title in all the options that take it.
const VALUES: &[[&str; 3]] = &[
    ["default", "as the game has it", "按玩法默认"],
    ["true", "on", "开"],
    ["false", "off", "关"],
    ["en", "English", "English"],
    ["zh", "中文", "中文"],
    ["engine", "the engine", "引擎"],
    ["random", "any move", "随机走棋"],
    ["greedy", "the best gain now", "只看眼前"],
    ["plain", "a plain search", "简单搜索"],
    ["human", "as people play", "模仿人类"],
    ["net", "network", "神经网络"],
    ["hand", "hand-made", "手写评估"],
    ["cc1", "Chinese Checkers, solo", "单人跳棋"],
    ["cc2", "Chinese Checkers for two", "双人跳棋"],
    ["cc3", "Chinese Checkers for three", "三人跳棋"],
    ["cc4", "Chinese Checkers for four", "四人跳棋"],
    ["cc5", "Chinese Checkers for five", "五人跳棋"],
    ["cc6", "Chinese Checkers for six", "六人跳棋"],
    ["junqi-open", "Open Junqi", "军棋明棋"],
    ["junqi-dark", "Dark Junqi", "军棋暗棋"],
    ["junqi-flip", "Flip Junqi", "军棋翻棋"],
    ["junqi4-open", "Open Junqi for four", "四国军棋全明"],
    ["junqi4-team", "Team Junqi for four", "四国军棋双明"],
    ["junqi4-dark", "Dark Junqi for four", "四国军棋四暗"],
    ["p1", "seat 1", "1 号位"],
    ["p2", "seat 2", "2 号位"],
    ["p3", "seat 3", "3 号位"],
    ["p4", "seat 4", "4 号位"],
    ["p5", "seat 5", "5 号位"],
    ["p6", "seat 6", "6 号位"],
    ["rival", "other players'", "他人的三角区"],
    ["own", "all but one's own two", "自己两区以外"],
    ["open", "none", "不限"],
    ["swap", "swap", "换位"],
    ["fill", "a full goal wins", "填满即胜"],
    ["off", "no remedy", "不处理"],
    ["10", "10 pegs", "10 枚"],
    ["15", "15 pegs", "15 枚"],
    ["pass", "pass", "停一手"],
    ["draw", "draw", "判和"],
    ["loss", "loss", "判负"],
    ["stay", "stay", "保留"],
    ["explode", "go with the attacker", "一起消失"],
    ["closed", "closed", "不能越过"],
    ["engineers", "engineers cross", "工兵可越"],
    ["nothing", "nothing", "无"],
    ["mines", "its mines gone", "挖光地雷"],
    ["engineer", "an engineer", "只限工兵"],
    ["both", "both", "两者都要"],
    ["always", "after any move", "每步之后"],
    ["fight", "after its own fight", "自己交战之后"],
    ["railway", "railway", "铁路"],
    ["road", "road", "公路"],
    ["narrow", "for two", "两国棋盘"],
    ["cross", "for four", "四国棋盘"],
    ["first", "first flip", "首翻定色"],
    ["pair", "two flips running", "连翻两次同色"],
];

impl OptionInfo {
    /// `about` is in English.
    pub(super) fn new(
        name: &'static str,
        kind: OptionKind,
        value: String,
        about: &'static str,
        language: Language,
    ) -> Self {
        let (title, about) = OPTIONS
            .iter()
            .find(|row| row[0] == name)
            .map_or((name, about), |row| language.pick((row[1], about), (row[2], row[3])));
        let title_of = |&word: &&'static str| {
            VALUES.iter().find(|row| row[0] == word).map_or(word, |row| language.pick(row[1], row[2]))
        };
        let titles = if let OptionKind::Combo(words) = &kind {
            words.iter().map(title_of).collect()
        } else {
            Vec::new()
        };
        Self { name, kind, value, about, title, titles }
    }
}
