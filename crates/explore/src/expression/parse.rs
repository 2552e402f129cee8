//! Recursive descent, with a function for each level of precedence from the loosest down.

use std::ops::Range;

use matcher_core::Pattern;
use matcher_families::nearest_name;

use super::number::Operator;
use super::syntax::{Function, Term, Test};
use super::tokens::{Token, tokens};
use super::{ParseError, Parsed};
use crate::Variable;
use crate::variable::Source;

/// The most brackets, signs, exponents and `not`s that may stand around any part of an expression.
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy)]
enum Callee {
    OfOne(Function),
    OfSeveral(Operator),
}

const FUNCTIONS: [(&str, Callee); 5] = [
    ("floor", Callee::OfOne(Function::Floor)),
    ("ceil", Callee::OfOne(Function::Ceil)),
    ("abs", Callee::OfOne(Function::Abs)),
    ("min", Callee::OfSeveral(Operator::Min)),
    ("max", Callee::OfSeveral(Operator::Max)),
];

/// A part of an expression. A number carries its place, to be pointed at if a condition was wanted.
pub(super) enum Phrase {
    Test(Test),
    Term(Term, Range<usize>),
}

impl Phrase {
    pub(super) fn into_term(self) -> Term {
        match self {
            Self::Test(test) => Term::Indicator(Box::new(test)),
            Self::Term(term, _) => term,
        }
    }
}

type Parse<T = Phrase> = Result<T, ParseError>;

pub(super) struct Parser<'s> {
    source: &'s str,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
    variables: Vec<Variable>,
}

impl<'s> Parser<'s> {
    pub(super) fn parse<T>(source: &'s str, finish: fn(&Self, Phrase) -> Parse<T>) -> Parse<Parsed<T>> {
        let mut parser = Self { source, tokens: tokens(source)?, next: 0, depth: 0, variables: Vec::new() };
        let phrase = parser.disjunction()?;
        match parser.peek() {
            Token::End => {}
            Token::Close => return Err(parser.error(parser.here(), "this `)` closes nothing")),
            _ => return Err(parser.error(parser.here(), "an operator such as `*`, `<` or `and` is missing here")),
        }
        let root = finish(&parser, phrase)?;
        Ok(Parsed { source: source.to_owned(), root, variables: parser.variables })
    }

    pub(super) fn as_test(&self, phrase: Phrase) -> Parse<Test> {
        match phrase {
            Phrase::Test(test) => Ok(test),
            Phrase::Term(_, span) => {
                Err(self.error(span, "this is a number, not a condition; compare it, as in `> 0`"))
            }
        }
    }

    fn disjunction(&mut self) -> Parse {
        self.connective(Token::Or, Self::conjunction, Test::Any)
    }

    fn conjunction(&mut self) -> Parse {
        self.connective(Token::And, Self::negation, Test::All)
    }

    fn negation(&mut self) -> Parse {
        if !self.eat(Token::Not) {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(Phrase::Test(Test::Not(Box::new(self.as_test(inner)?))))
    }

    fn comparison(&mut self) -> Parse {
        let (first, mut links) = (self.sum()?, Vec::new());
        while let Token::Relation(relation) = self.peek() {
            self.next += 1;
            links.push((relation, self.sum()?.into_term()));
        }
        Ok(if links.is_empty() { first } else { Phrase::Test(Test::Chain(Box::new(first.into_term()), links)) })
    }

    fn sum(&mut self) -> Parse {
        self.fold(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parse {
        self.fold(&[Operator::Multiply, Operator::Divide, Operator::Modulo], Self::signed)
    }

    fn signed(&mut self) -> Parse {
        let start = self.here().start;
        if !self.eat(Token::Operator(Operator::Subtract)) {
            return self.power();
        }
        let inner = self.nested(Self::signed)?.into_term();
        Ok(self.folded(start, Term::Constant(0.into()), vec![(Operator::Subtract, inner)]))
    }

    fn power(&mut self) -> Parse {
        let (start, base) = (self.here().start, self.atom()?);
        if !self.eat(Token::Operator(Operator::Power)) {
            return Ok(base);
        }
        let (exponent_start, exponent) = (self.here().start, self.nested(Self::signed)?.into_term());
        if !is_whole(&exponent) {
            return Err(self.error(self.since(exponent_start), "an exponent must be whole; put floor or ceil round it"));
        }
        Ok(self.folded(start, base.into_term(), vec![(Operator::Power, exponent)]))
    }

    fn atom(&mut self) -> Parse {
        let (token, span) = self.tokens[self.next].clone();
        self.next += 1;
        match token {
            Token::Number(number) => Ok(Phrase::Term(Term::Constant(number), span)),
            Token::Truth(truth) => Ok(Phrase::Test(Test::Constant(truth))),
            Token::Name if self.peek() == Token::Open => {
                match self.source[span.clone()].parse().map(Variable::source) {
                    Ok(Source::Packing(_) | Source::LowerPacking(_)) => self.packing(span),
                    _ => self.call(span),
                }
            }
            Token::Name => self.variable(span),
            Token::Open => {
                let inner = self.nested(Self::disjunction)?;
                self.close(span).map(|()| inner)
            }
            _ => Err(self.error(span, "a number, a variable or `(` is missing here")),
        }
    }

    fn variable(&mut self, span: Range<usize>) -> Parse {
        let name = &self.source[span.clone()];
        let variable: Variable =
            name.parse().map_err(|cause| self.error(span.clone(), self.hint(&span).unwrap_or(cause)))?;
        Ok(self.mention(variable, span))
    }

    /// A packing number with its pattern in brackets.
    fn packing(&mut self, span: Range<usize>) -> Parse {
        let open = self.here();
        self.next += 1;
        let name = self.here();
        if !self.eat(Token::Name) {
            return Err(self.error(name, "the name of a pattern, such as `edge` or `p3`, is missing here"));
        }
        let pattern = self.source[name.clone()].parse::<Pattern>();
        let pattern = pattern.map_err(|cause| self.error(name.clone(), cause.to_string()))?;
        self.close(open)?;
        let variable = format!("{}({pattern})", &self.source[span.clone()]).parse();
        Ok(self.mention(variable.map_err(|cause| self.error(name, cause))?, self.since(span.start)))
    }

    fn mention(&mut self, variable: Variable, span: Range<usize>) -> Phrase {
        self.variables.push(variable);
        match variable.is_boolean() {
            true => Phrase::Test(Test::Variable(variable)),
            false => Phrase::Term(Term::Variable(variable), span),
        }
    }

    /// Better advice than the nearest name: for `stripe/max` or `min-degree`, and for `ceil` with no bracket.
    fn hint(&self, span: &Range<usize>) -> Option<String> {
        let name = &self.source[span.clone()];
        let whole = self.tokens.get(self.next + 1).map_or(name, |(_, second)| &self.source[span.start..second.end]);
        match whole.replace(['/', '-'], "_").parse::<Variable>() {
            Ok(variable) => Some(format!("write `{variable}` for `{whole}`")),
            Err(_) => callee(name).map(|_| format!("`{name}` is a function; write `{name}(…)`")),
        }
    }

    fn call(&mut self, span: Range<usize>) -> Parse {
        let name = &self.source[span.clone()];
        let Some(callee) = callee(name) else {
            let names = FUNCTIONS.iter().map(|(name, _)| *name).chain(["packing", "lower_packing"]);
            let advice = match nearest_name(name, names.clone()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("use {}", names.collect::<Vec<_>>().join(", ")),
            };
            return Err(self.error(span, format!("unknown function `{name}`; {advice}")));
        };
        let open = self.here();
        self.next += 1;
        let (first, mut rest) = (self.nested(Self::disjunction)?.into_term(), Vec::new());
        while self.eat(Token::Comma) {
            rest.push(self.nested(Self::disjunction)?.into_term());
        }
        self.close(open)?;
        match (callee, rest.is_empty()) {
            (Callee::OfOne(function), true) => {
                Ok(Phrase::Term(Term::Call(function, Box::new(first)), self.since(span.start)))
            }
            (Callee::OfSeveral(operator), false) => {
                Ok(self.folded(span.start, first, rest.into_iter().map(|term| (operator, term)).collect()))
            }
            (Callee::OfOne(_), _) => Err(self.error(span, format!("`{name}` takes one number"))),
            (Callee::OfSeveral(_), _) => Err(self.error(span, format!("`{name}` takes two or more numbers"))),
        }
    }

    fn connective(&mut self, word: Token, part: fn(&mut Self) -> Parse, join: fn(Vec<Test>) -> Test) -> Parse {
        let first = part(self)?;
        if self.peek() != word {
            return Ok(first);
        }
        let mut parts = vec![self.as_test(first)?];
        while self.eat(word) {
            let next = part(self)?;
            parts.push(self.as_test(next)?);
        }
        Ok(Phrase::Test(join(parts)))
    }

    fn fold(&mut self, operators: &[Operator], part: fn(&mut Self) -> Parse) -> Parse {
        let (start, first, mut rest) = (self.here().start, part(self)?, Vec::new());
        while let Some(&operator) = operators.iter().find(|&&operator| self.eat(Token::Operator(operator))) {
            rest.push((operator, part(self)?.into_term()));
        }
        Ok(if rest.is_empty() { first } else { self.folded(start, first.into_term(), rest) })
    }

    fn folded(&self, start: usize, first: Term, rest: Vec<(Operator, Term)>) -> Phrase {
        Phrase::Term(Term::Fold(Box::new(first), rest), self.since(start))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parse) -> Parse {
        if self.depth == MAX_NESTING {
            return Err(self.error(self.here(), format!("the nesting is over the limit of {MAX_NESTING} levels")));
        }
        self.depth += 1;
        part(self).inspect(|_| self.depth -= 1)
    }

    fn close(&mut self, open: Range<usize>) -> Parse<()> {
        match self.peek() {
            _ if self.eat(Token::Close) => Ok(()),
            Token::End => Err(self.error(open, "this `(` is never closed")),
            _ => Err(self.error(self.here(), "an operator or `)` is missing here")),
        }
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    /// From `start` to the end of the last token read.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next - 1].1.end
    }

    fn error(&self, span: Range<usize>, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.source, span, cause)
    }
}

fn callee(typed: &str) -> Option<Callee> {
    FUNCTIONS.iter().find(|(name, _)| typed.eq_ignore_ascii_case(name)).map(|&(_, callee)| callee)
}

/// Whether a term is a whole number on every graph.
fn is_whole(term: &Term) -> bool {
    match term {
        Term::Constant(number) => number.is_integer(),
        Term::Call(Function::Abs, inner) => is_whole(inner),
        Term::Variable(_) | Term::Indicator(_) | Term::Call(..) => true,
        Term::Fold(first, rest) => {
            let keeps_whole = |(operator, term): &(Operator, Term)| match operator {
                Operator::Divide => false,
                Operator::Power => matches!(term, Term::Constant(_) | Term::Variable(_)),
                _ => is_whole(term),
            };
            is_whole(first) && rest.iter().all(keeps_whole)
        }
    }
}
