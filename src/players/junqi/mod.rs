//! How the engine plays Junqi. The networks play in [`open`] and [`dark`]. The rest is the handcrafted player:
//! alpha-beta for all six variants, which searches a hidden piece as a belief, its probability of being each kind.

mod attack;
mod context;
pub mod dark;
mod evaluation;
mod flag_proximity;
mod inference;
pub mod layouts;
mod material;
mod movegen;
mod nnue;
mod node;
pub mod open;
mod per_kind;
mod placement_prior;
mod quiet_rule;
mod repetition;
mod role;
pub mod samples;
mod tree;
mod unit;
mod yardsticks;

pub use layouts::best_layout;

use self::dark::Agent;
use self::tree::SearchState;
use self::yardsticks::Plain;
use super::net::{Network, Task};
use super::{Player, PlayerConfig, Style};
use crate::game::{Belief, Move, Referee, Result, Seed, View};
use crate::junqi::{Bitboard, Board, GameState, Mode};
use crate::search::{Info, Job, Tree, deepen};

impl<B: Board> Player for GameState<B> {
    fn moves_ahead(view: &View<Self>) -> u32 {
        let position = view.position().stand_ins();
        25 + 2 * position.movers(view.seat()).count() + position.face_down().count()
    }

    fn evaluate(view: &View<Self>, player_config: &PlayerConfig) -> i32 {
        let agent = Agent::chosen::<B>(view.position().rules(), player_config);
        if let Some(value) = agent.and_then(|agent| dark::evaluate(view, agent)) {
            return value;
        }
        if let Some(mut tree) = open::tree(view, player_config) {
            return tree.evaluate();
        }
        match player_config.style {
            Style::Plain => Plain::new(view, &[], &mut Seed::from(0).rng(0)).evaluate(),
            _ => SearchState::new(view, &[], network(view, player_config)).evaluate(),
        }
    }

    fn guesses(view: &View<Self>, player_config: &PlayerConfig) -> Vec<Belief> {
        let networks = player_config.networks.get(Task::Guess).zip(player_config.networks.get(Task::Book));
        networks
            .and_then(|(network, book)| dark::guesses(view, network, book))
            .unwrap_or_else(|| view.position().beliefs())
    }

    fn gains(view: &View<Self>, moves: &[Move]) -> Vec<i32> {
        yardsticks::gains(view, moves)
    }

    fn search(
        view: &View<Self>,
        job: &Job,
        player_config: &PlayerConfig,
        report: &mut dyn FnMut(&Info),
    ) -> Result<Info> {
        let agent = Agent::chosen::<B>(view.position().rules(), player_config);
        if let Some(info) = agent.and_then(|agent| dark::search(view, job, agent, report)) {
            return Ok(info);
        }
        if let Some(tree) = open::tree(view, player_config) {
            return Ok(deepen(&tree, job, report));
        }
        Ok(match player_config.style {
            Style::Plain => deepen(&Plain::new(view, job.root_moves, &mut job.seed.rng(0)), job, report),
            _ => deepen(&SearchState::new(view, job.root_moves, network(view, player_config)), job, report),
        })
    }
}

fn network<'a, B: Board>(view: &View<GameState<B>>, player_config: &'a PlayerConfig) -> Option<&'a Network> {
    let rules = view.position().rules();
    let is_trained_for = rules.mode == Mode::Open && B::ZONES == 2 && !rules.engineers_fly;
    player_config.network(Task::JunqiOpen).filter(|_| is_trained_for)
}
