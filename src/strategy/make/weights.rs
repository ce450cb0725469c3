//! The weights of the order, for each stage of the game.
//!
//! They were fitted to samples from the tables by softmax regression, in eighths of a natural
//! logarithm: mainly so that the first move does not lose, and then so that it keeps a win. Far
//! ahead, they favour the quickest win. Any weights give a strategy that never loses, so others may
//! take their place. They decide only how large it is, and how often it wins.

use crate::game::{Rules, Table};
use crate::strategy::order::Weights;

pub fn for_table(table: Table, rules: Rules) -> Weights {
    if !table.is_sliding() {
        PLACING
    } else if rules.flies(table.mover, 0) {
        FLYING
    } else if rules.flies(table.opponent, 0) {
        CHASING
    } else if table.mover >= table.opponent + 3 {
        FAR_AHEAD
    } else if table.mover > table.opponent {
        AHEAD
    } else {
        LEVEL
    }
}

/// Our empty gaps weigh 3, where the fit gave -8. Without them a weak opponent is hardly tested
/// while placing, and draws one game in ten.
const PLACING: Weights = Weights {
    ours: [0, 11, 12, 3, 5, 11, -10, 3, -21, 14, -2, 8, 6],
    theirs: [-8, 1, 1, 3, -6, 0, 9, -6, 19, -19, -1, 6, -1],
};

const FLYING: Weights = Weights {
    ours: [0, 0, 1, -2, -3, 0, 0, 9, -10, 16, 27, 0, 0],
    theirs: [-62, -4, -7, 6, 6, 0, 3, 14, 17, -72, -28, -12, 0],
};

const CHASING: Weights = Weights {
    ours: [0, 4, 2, 4, -4, 3, -7, -4, 1, 27, 5, 3, -9],
    theirs: [-83, -26, -7, -4, -3, 0, 0, -16, -3, -16, -8, 0, 0],
};

const FAR_AHEAD: Weights = Weights {
    ours: [0, 2, 1, 0, 0, -1, 2, -4, -5, 8, 28, 4, 0],
    theirs: [-50, -2, 0, 1, 0, 0, 2, -4, -4, -35, -12, -6, 0],
};

const AHEAD: Weights = Weights {
    ours: [0, 5, 4, 4, 1, 2, -2, -5, -7, 16, 9, 6, 7],
    theirs: [0, -4, -1, -4, 0, 0, 14, 2, 8, -36, -28, -11, -4],
};

const LEVEL: Weights = Weights {
    ours: [0, 7, 3, 4, 0, 7, -9, -5, -10, 19, 24, 6, 12],
    theirs: [-21, -6, -3, -5, 0, 0, 13, 3, 7, -35, -10, -8, -16],
};
