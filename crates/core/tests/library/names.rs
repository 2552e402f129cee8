//! Games as text.

use fastrand::Rng;
use itertools::iproduct;
use matcher_core::{Game, Named, Pattern, PatternError, Player};

use crate::graphs::pattern;

#[test]
fn a_game_parses_what_it_prints() {
    let mut rng = Rng::with_seed(1);
    let unnamed = (2..=8).cycle().take(70).map(|order| pattern(&mut rng, order));
    for (pattern, initiator) in
        iproduct!(Pattern::NAMES.iter().map(|name| name.parse().unwrap()).chain(unnamed), Player::BOTH)
    {
        let game = Game::new(pattern, initiator);
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

#[test]
fn the_table_of_names_agrees_with_the_parser() {
    for (name, initiator) in iproduct!(Pattern::NAMES, Player::BOTH) {
        assert_eq!(Game::named(name, initiator), Some(&Game::new(name.parse().unwrap(), initiator)));
    }
    for named in Named::ALL {
        assert_eq!(Named::of(named.game()), Some(named));
        assert_eq!(named.to_string().replace('/', ""), format!("{named:?}").to_lowercase());
    }
    assert_eq!(Named::of(&"p3/max".parse().unwrap()), None);
}

#[test]
fn a_misspelt_game_is_refused_with_its_cause() {
    let error = |text: &str| text.parse::<Game>().unwrap_err();
    assert!(matches!(error("star"), PatternError::NoInitiator(_)));
    assert!(matches!(error("star/both"), PatternError::NoInitiator(_)));
    assert!(matches!(error("Ch:4/max"), PatternError::RootOutOfRange { root: 4, order: 4 }));
    for text in ["Ch:/max", "Ch:0-3/max", "C:0/max", ":0/max"] {
        assert!(matches!(error(text), PatternError::Unreadable { .. }), "{text}");
    }
}
