//! Cuts an expression into words, numbers and symbols.

use std::ops::Range;

use super::number::{Operator, decimal};
use super::syntax::Relation;
use super::{Number, ParseError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Number(Number),
    Name,
    Truth(bool),
    Operator(Operator),
    Relation(Relation),
    And,
    Or,
    Not,
    Open,
    Close,
    Comma,
    End,
}

/// A symbol comes before any other that it starts with.
const SPELLINGS: [(&[&str], Token); 20] = [
    (&["<=", "≤"], Token::Relation(Relation::AtMost)),
    (&[">=", "≥"], Token::Relation(Relation::AtLeast)),
    (&["!=", "≠"], Token::Relation(Relation::Unequal)),
    (&["==", "="], Token::Relation(Relation::Equal)),
    (&["<"], Token::Relation(Relation::Less)),
    (&[">"], Token::Relation(Relation::Greater)),
    (&["**", "^"], Token::Operator(Operator::Power)),
    (&["+"], Token::Operator(Operator::Add)),
    (&["-", "−"], Token::Operator(Operator::Subtract)),
    (&["*"], Token::Operator(Operator::Multiply)),
    (&["/"], Token::Operator(Operator::Divide)),
    (&["%", "mod"], Token::Operator(Operator::Modulo)),
    (&["&&", "and"], Token::And),
    (&["||", "or"], Token::Or),
    (&["!", "not"], Token::Not),
    (&["true"], Token::Truth(true)),
    (&["false"], Token::Truth(false)),
    (&["("], Token::Open),
    (&[")"], Token::Close),
    (&[","], Token::Comma),
];

/// The tokens of `source` and the bytes that each covers. The last is [`Token::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<(Token, Range<usize>)>, ParseError> {
    let spellings = || SPELLINGS.iter().flat_map(|(texts, token)| texts.iter().map(|&text| (text, *token)));
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let fail = |length, cause| ParseError::new(source, start..start + length, cause);
        let run = |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        let (text, token) = if first.is_ascii_digit() || first == '.' {
            let text = run(|c| c.is_ascii_digit() || c == '.');
            let number = decimal(text).ok_or_else(|| fail(text.len(), "this is not a number of up to 18 digits"))?;
            (text, Token::Number(number))
        } else if first.is_alphabetic() || first == '_' {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            spellings().find(|(text, _)| word.eq_ignore_ascii_case(text)).unwrap_or((word, Token::Name))
        } else {
            let symbol = spellings().find(|(text, _)| rest.starts_with(text));
            symbol.ok_or_else(|| fail(first.len_utf8(), "this symbol has no meaning in an expression"))?
        };
        tokens.push((token, start..start + text.len()));
        rest = rest[text.len()..].trim_start();
    }
    tokens.push((Token::End, source.len()..source.len()));
    Ok(tokens)
}
