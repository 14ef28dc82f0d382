//! Refusals of moves in Chinese Checkers.

super::wordings! {
    UNREACHABLE: IllegalMove Unreachable,
        "{1} is not next to {0}, and no chain of hops leads there",
        "{1} 与 {0} 不相邻，连跳也到不了";
    UNREACHABLE_WHEN_LOCKED: IllegalMove Unreachable,
        "{1} is not next to {0}, and no chain of hops leads there, and under GoalLock a chain may not \
         leave the goal",
        "{1} 与 {0} 不相邻，连跳也到不了；按 GoalLock 规则，连跳途中不能离开目标区";
    RIVALS_START: IllegalMove ClosedTriangle,
        "{0} is in {1}'s starting triangle: a chain may pass through it, but no move may end there",
        "{0} 在 {1} 的起始区里：连跳可以经过，但不能停在那里";
    RIVALS_GOAL: IllegalMove ClosedTriangle,
        "{0} is in {1}'s goal: a chain may pass through it, but no move may end there",
        "{0} 在 {1} 的目标区里：连跳可以经过，但不能停在那里";
    CLOSED_TRIANGLE: IllegalMove ClosedTriangle,
        "{0} is in a triangle that is not {1}'s own: a chain may pass through it, but no move may end there",
        "{0} 不在 {1} 自己的三角区里：连跳可以经过，但不能停在那里";
    STEP_IN_CHAIN: IllegalMove StepInChain,
        "{0}-{1} is a step, and a move is one step or a chain of hops, never both",
        "{0}-{1} 是平移；一手棋要么平移一格，要么连跳，不能混用";
    NOT_A_HOP: IllegalMove NotAHop,
        "{0}-{1} is no hop: a hop goes over one neighbouring peg in a straight line",
        "{0}-{1} 不能跳：必须沿直线跳过相邻的一枚棋子";
    NOT_A_LONG_HOP: IllegalMove NotAHop,
        "{0}-{1} is no hop: a hop goes over one peg, midway, in a straight line",
        "{0}-{1} 不能跳：必须沿直线跳过正中间的一枚棋子";
    GOAL_LOCKED: IllegalMove GoalLocked,
        "{0} is in the goal, and under GoalLock a peg stays there",
        "{0} 在目标区里，按 GoalLock 规则不能再离开";
    SWAP_WITH_MOVE: IllegalMove CannotSwap,
        "{0} is occupied, and there is no swap while a move advances, as {1} does",
        "{0} 上已有棋子；还有向前的着法（例如 {1}）时不能换位";
    SWAP_OF_OTHER_PEG: IllegalMove CannotSwap,
        "a swap gives the peg outside the goal that is nearest its tip: {0}",
        "换位只能用目标区外离顶点最近的棋子：{0}";
}
