//! The flags that choose games.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use matcher_core::{Game, Pattern, PatternError, Player};
use matcher_graph::Graph;

/// Which games to play.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Games")]
pub struct GameArgs {
    /// star, stripe, unrooted, edge or claw; or a path p2..p8, cycle c3..c8, clique k2..k8 or star s1..s7; or graph6
    /// and roots, as in Ch:0+3; /max or /min after it names the initiator; several with commas [default: star,stripe,unrooted]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = parse_choice)]
    game: Vec<Choice>,
    /// Any connected pattern of 2 to 8 vertices, in graph6 or by one of the names above
    #[arg(long, value_name = "GRAPH6", conflicts_with = "game")]
    pattern: Option<String>,
    /// The pattern's roots, numbered from 0 [default: all its vertices]
    #[arg(long, value_name = "0,2", value_delimiter = ',')]
    roots: Vec<usize>,
    /// Who picks the root in each round: max or min [default: both]
    #[arg(long, value_name = "PLAYER")]
    initiator: Option<Player>,
}

/// A pattern, and its initiator if one was written after it.
type Choice = (Pattern, Option<Player>);

impl GameArgs {
    /// Whether any of the flags was given.
    pub fn is_given(&self) -> bool {
        !self.game.is_empty() || self.pattern.is_some() || !self.roots.is_empty() || self.initiator.is_some()
    }

    /// Each pattern with each initiator.
    pub fn games(&self) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        for (mut pattern, written) in self.choices()? {
            if let Some((written, flag)) = written.zip(self.initiator).filter(|(written, flag)| written != flag) {
                bail!("--game {pattern}/{written} contradicts --initiator {flag}");
            }
            if !self.roots.is_empty() {
                pattern = Pattern::new(pattern.graph().clone(), &self.roots).context("--roots")?;
            }
            let initiators = written.or(self.initiator).map_or(Player::BOTH.to_vec(), |initiator| vec![initiator]);
            games.extend(initiators.into_iter().map(|initiator| Game::new(pattern.clone(), initiator)));
        }
        Ok(games.into_iter().unique_by(Game::to_string).collect())
    }

    /// The game, for a command that takes just one.
    pub fn one(&self) -> Result<Game> {
        let game = self.games()?.into_iter().exactly_one().ok();
        game.context("this needs one game: give --game (or --pattern) and --initiator")
    }

    fn choices(&self) -> Result<Vec<Choice>> {
        Ok(match (&self.pattern, self.game.as_slice()) {
            (Some(text), _) => vec![(parse_pattern(text).with_context(|| format!("--pattern {text}"))?, None)],
            (None, []) if self.roots.is_empty() => {
                [Pattern::star(), Pattern::stripe(), Pattern::unrooted()].map(|pattern| (pattern, None)).into()
            }
            (None, []) => bail!("--roots needs a --pattern"),
            (None, chosen) => chosen.to_vec(),
        })
    }
}

fn parse_choice(text: &str) -> Result<Choice, PatternError> {
    if text.contains('/') {
        text.parse().map(|Game { pattern, initiator }| (pattern, Some(initiator)))
    } else {
        Ok((text.parse()?, None))
    }
}

/// No name is also the graph6 string of a graph, so there is nothing to guess.
fn parse_pattern(text: &str) -> Result<Pattern> {
    match Graph::from_graph6(text) {
        Ok(graph) => {
            let all = (0..graph.order()).collect_vec();
            Ok(Pattern::new(graph, &all)?)
        }
        Err(_) if text.contains(':') => Ok(text.parse()?),
        Err(error) => text.parse().map_err(|unnamed| anyhow::anyhow!("not graph6 ({error}); as a name: {unnamed}")),
    }
}
