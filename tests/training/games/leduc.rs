//! Leduc poker: two suits of three ranks, a card each and one on the board. Each antes 1, and there
//! are two rounds of betting, with at most two raises of 2 and then of 4. A pair wins, or else the
//! higher card.

use decision_tree::{
    file::{Character, Vocabulary},
    roll,
    spar::{Dojo, Game},
};

use super::{character, odds, with_actions};

const CARDS: usize = 6;
const FOLD: usize = 0;
const RAISE: usize = 2;

/// All that both players know.
#[derive(Clone, Copy)]
struct Betting {
    stakes: [i32; 2],
    turn: usize,
    round: usize,
    /// For each round, its raises, and whether it began with a check.
    raises: [usize; 2],
    checked: [bool; 2],
    folder: Option<usize>,
}

impl Betting {
    const START: Self = Self {
        stakes: [1; 2],
        turn: 0,
        round: 0,
        raises: [0; 2],
        checked: [false; 2],
        folder: None,
    };

    fn after(mut self, action: usize) -> Self {
        let (me, round) = (self.turn, self.round);
        self.turn = 1 - me;
        match action {
            FOLD => self.folder = Some(me),
            RAISE => {
                self.stakes[me] = self.stakes[1 - me] + [2, 4][round];
                self.raises[round] += 1;
            }
            _ if self.raises[round] == 0 && !self.checked[round] => self.checked[round] = true,
            _ => {
                self.stakes[me] = self.stakes[1 - me];
                (self.round, self.turn) = (round + 1, 0);
            }
        }
        self
    }

    fn is_over(&self) -> bool {
        self.round == 2 || self.folder.is_some()
    }

    fn allows(&self, action: usize) -> bool {
        match action {
            FOLD => self.raises[self.round] > 0,
            RAISE => self.raises[self.round] < 2,
            _ => true,
        }
    }

    /// What side 0 wins, once it is over. The last card is the board's.
    fn payoff(&self, cards: [usize; 3]) -> i32 {
        let strength = |side: usize| (cards[side] / 2 == cards[2] / 2, cards[side] / 2);
        match self.folder {
            Some(0) => -self.stakes[0],
            Some(_) => self.stakes[1],
            None => strength(0).cmp(&strength(1)) as i32 * self.stakes[0],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sight {
    betting: Betting,
    card: usize,
    board: usize,
}

pub struct Hand {
    betting: Betting,
    cards: [usize; 3],
}

impl Game for Hand {
    type Sight = Sight;
    type Input = usize;

    fn sight(&self, side: usize) -> Sight {
        Sight {
            betting: self.betting,
            card: self.cards[side],
            board: self.cards[2],
        }
    }

    fn advance(&mut self, inputs: [usize; 2]) {
        self.betting = self.betting.after(inputs[self.betting.turn]);
    }

    fn lead(&self) -> i32 {
        if self.is_over() {
            self.betting.payoff(self.cards)
        } else {
            0
        }
    }

    fn is_over(&self) -> bool {
        self.betting.is_over()
    }

    fn is_frozen(&self, side: usize) -> bool {
        side != self.betting.turn
    }
}

pub fn dojo() -> Dojo<'static, Hand> {
    Dojo::new(|seed, _| {
        let mut deck = [0, 1, 2, 3, 4, 5];
        for place in 0..3 {
            deck.swap(
                place,
                place + roll([seed, place as u64], (CARDS - place) as u32) as usize,
            );
        }
        Hand {
            betting: Betting::START,
            cards: [deck[0], deck[1], deck[2]],
        }
    })
}

pub fn novice() -> Character<Sight, usize> {
    let words = Vocabulary::<Sight, usize>::new()
        .choice("card", ["J", "Q", "K"], |s| s.card / 2)
        .choice("board", ["J", "Q", "K", "hidden"], |s| {
            if s.betting.round == 0 { 3 } else { s.board / 2 }
        })
        .fact("first.raises", |s| s.betting.raises[0])
        .fact("first.checked", |s| s.betting.checked[0])
        .fact("raises", |s| s.betting.raises[s.betting.round])
        .fact("checked", |s| s.betting.checked[s.betting.round]);
    let text = "
        root = 'Bet'
        [nodes.Bet]
        by = ['card', 'board', { fact = 'first.raises', bands = [1, 2] }, 'first.checked', { fact = 'raises', bands = [1, 2] }, 'checked']
        learn = [{ do = 'Fold', if = 'raises > 0' }, 'Call', { do = 'Raise', if = 'raises < 2' }]
    ";
    character(&with_actions(words, &["Fold", "Call", "Raise"]), text)
}

/// The chips that an exact best answer wins a hand, over both sides.
pub fn exploitability(player: &Character<Sight, usize>) -> f64 {
    let hands = (0..2).flat_map(|side| (0..CARDS).map(move |card| (side, card)));
    let values = hands.map(|(side, card)| {
        let reach = std::array::from_fn(|other| f64::from(other != card) / 5.0);
        Answer { player, side, card }.value(Betting::START, None, reach)
    });
    values.sum::<f64>() / 12.0
}

/// The best answer to `player`, on one side with one card.
struct Answer<'a> {
    player: &'a Character<Sight, usize>,
    side: usize,
    card: usize,
}

impl Answer<'_> {
    /// `reach` is the probability that the player has each card, and has played so far as it did.
    fn value(&self, betting: Betting, board: Option<usize>, reach: [f64; CARDS]) -> f64 {
        if betting.is_over() {
            let payoff = |other| match self.side {
                0 => betting.payoff([self.card, other, board.unwrap_or(0)]),
                _ => -betting.payoff([other, self.card, board.unwrap_or(0)]),
            };
            return (0..CARDS)
                .map(|other| reach[other] * f64::from(payoff(other)))
                .sum();
        }
        if betting.round == 1 && board.is_none() {
            let dealt = |board| {
                let reach =
                    std::array::from_fn(|other| reach[other] * f64::from(other != board) / 4.0);
                self.value(betting, Some(board), reach)
            };
            return (0..CARDS)
                .filter(|&board| board != self.card)
                .map(dealt)
                .sum();
        }
        let actions = (0..3).filter(|&action| betting.allows(action));
        if betting.turn == self.side {
            return actions
                .map(|action| self.value(betting.after(action), board, reach))
                .fold(f64::MIN, f64::max);
        }
        let plays: [_; CARDS] = std::array::from_fn(|card| {
            odds(
                self.player,
                "Bet",
                &Sight {
                    betting,
                    card,
                    board: board.unwrap_or(0),
                },
            )
        });
        let after = |action| {
            self.value(
                betting.after(action),
                board,
                std::array::from_fn(|card| reach[card] * plays[card][action]),
            )
        };
        actions.map(after).sum()
    }
}
