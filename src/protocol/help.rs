//! What `help` and syntax errors say about each command.

use super::command::Verb;
use crate::game::Language;

/// How a command is written, and what it does.
pub struct Usage {
    pub form: &'static str,
    pub about: &'static str,
}

impl Verb {
    pub fn usage(self, language: Language) -> Usage {
        let (form, english, chinese) = match self {
            Self::Uci => {
                ("uci", "List the options, and behave as a GUI expects", "列出选项，并按图形界面的习惯行事")
            }
            Self::Ugi => ("ugi", "The same as uci", "同 uci"),
            Self::IsReady => ("isready", "Answer readyok", "回答 readyok"),
            Self::SetOption => {
                ("setoption name NAME value VALUE", "Set an option or a house rule", "设置选项或规则选项")
            }
            Self::Variant => ("variant NAME", "Choose the game", "选择玩法"),
            Self::Preset => {
                ("preset NAME", "Set the house rules of a site or tournament", "采用某个平台或比赛的规则")
            }
            Self::UciNewGame => ("ucinewgame", "Forget what the search has learnt", "清空搜索的记忆"),
            Self::UgiNewGame => ("uginewgame", "The same as ucinewgame", "同 ucinewgame"),
            Self::Position => {
                ("position startpos|fen FEN [moves MOVE...]", "Go to a position", "转到一个局面")
            }
            Self::Setup => (
                "setup SEAT LAYOUT|random|best|file PATH|bytes HEX",
                "Arrange a seat's Junqi pieces",
                "为一个座位布阵",
            ),
            Self::Move => ("move MOVE", "Judge and make one move, such as d1e5", "判定并走一步棋，例如 d1e5"),
            Self::Undo => ("undo", "Take back the last move", "悔一步棋"),
            Self::Redo => ("redo", "Make the move again that was taken back", "恢复悔掉的一步棋"),
            Self::Correct => (
                "correct N MOVE",
                "Replace move N, and keep the later moves that stay legal",
                "更正第 N 手，并保留其后仍然合法的着法",
            ),
            Self::Moves => ("moves [POINT]", "List the legal moves", "列出合法着法"),
            Self::Status => ("status", "Say whose turn it is, or who won", "说明轮到谁，或者谁获胜"),
            Self::Fen => ("fen", "Print the position", "输出局面"),
            Self::Key => (
                "key [SEAT]",
                "Hash the position, or what a seat sees of it",
                "输出局面或某一方所见局面的哈希值",
            ),
            Self::Record => ("record", "Print the game as one line", "把整局棋输出为一行"),
            Self::Tag => ("tag KEY VALUE", "Label the game's record", "给棋谱加标签"),
            Self::Load => {
                ("load RECORD|file PATH|bytes HEX", "Go to the end of a recorded game", "转到一局棋谱的末尾")
            }
            Self::View => ("view SEAT", "Print the game as one seat knows it", "输出某个座位所知道的对局"),
            Self::Belief => {
                ("belief [SEAT]", "Give the chances for each hidden piece", "给出每枚暗子是各种棋子的概率")
            }
            Self::Guess => (
                "guess [SEAT]",
                "The same, going by how people lay out and play",
                "同上，但参考人们布阵和行棋的习惯",
            ),
            Self::Go => (
                "go [LIMIT...]|perft N",
                "Search, as in go movetime 500, or count",
                "搜索，例如 go movetime 500；或者统计局面数",
            ),
            Self::Review => (
                "review [LIMIT...] [seats LIST] [hindsight] [page]",
                "Judge and explain each move",
                "评判并解释每一手棋",
            ),
            Self::Puzzles => {
                ("puzzles [LIMIT...] [seats LIST] [margin N]", "Find the game's puzzles", "从对局中找出题目")
            }
            Self::Stop => ("stop", "End the search", "结束搜索"),
            Self::PonderHit => ("ponderhit", "Start the clock of a pondering search", "让后台思考开始计时"),
            Self::Quit => ("quit", "End the program", "退出程序"),
            Self::Query => {
                ("query p1turn|gameover|result", "Ask about the game, as UGI does", "按 UGI 的方式查询对局")
            }
            Self::Diagram => ("d", "Draw the position", "画出局面"),
            Self::Board => ("board", "Describe the board, for drawing it", "描述棋盘，供绘图使用"),
            Self::Pieces => {
                ("pieces [SEAT]", "List the pieces, or what a seat sees", "列出棋子，或某个座位看到的棋子")
            }
            Self::Rules => ("rules", "List the house rules of this game", "列出本玩法的规则选项"),
            Self::Variants => ("variants", "List the games", "列出所有玩法"),
            Self::Eval => ("eval", "Score the position without searching", "不搜索，直接评估局面"),
            Self::Bench => ("bench", "Time a fixed piece of search", "为一段固定的搜索计时"),
            Self::Help => ("help", "List the commands", "列出所有命令"),
        };
        Usage { form, about: language.pick(english, chinese) }
    }
}
