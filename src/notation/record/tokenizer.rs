//! The structure of a record's lines: tags, comments, variations, titles, settings and positions.
//!
//! A mark counts in its East Asian form too, but comments and tags keep their text as it was typed.

use super::histories::Histories;
use super::lexer::{Word, has_codingame_move, ring_point, split_words};
use super::prose::{has_moves, is_only_moves, is_prose, is_remark_on_moves, may_be_only_moves};
use super::token::Token;
use super::written::Notation;
use crate::notation::limits::NESTING;
use crate::notation::position::{is_meant_as_position, move_after_deis_position};
use crate::notation::problem::TextProblem;
use crate::notation::rules::Settings;
use crate::notation::text::{ascii_twin, is_spoilt_cell, plain};

/// Turns lines into tokens, remembering what is open from one line to the next.
#[derive(Default)]
pub struct Tokenizer {
    notation: Notation,
    comment: Option<OpenComment>,
    /// The line of each open variation.
    variations: Vec<usize>,
    /// Among the links that follow the moves on a GoldToken page.
    in_page_footer: bool,
    histories: Histories,
}

struct OpenComment {
    first_line: usize,
    text: String,
}

const FOOTER: &str = "Quick Jump";

impl Tokenizer {
    pub fn new(notation: Notation) -> Tokenizer {
        Tokenizer { notation, ..Tokenizer::default() }
    }

    pub fn line(&mut self, number: usize, line: &str) -> Result<Vec<Token>, TextProblem> {
        if self.comment.is_some() {
            return self.marked_text(number, line);
        }
        let plain = plain(line);
        if let Some((start, rest)) = plain.trim().split_at_checked(FOOTER.len())
            && start.eq_ignore_ascii_case(FOOTER)
            && self.variations.is_empty()
        {
            self.in_page_footer = true;
            let mut tokens = vec![Token::EndOfGame];
            tokens.extend(self.ordinary_line(number, rest)?);
            return Ok(tokens);
        }
        self.ordinary_line(number, line)
    }

    /// Fails if the text has ended inside a comment or a variation, which would hide moves.
    pub fn finish(self) -> Result<(), TextProblem> {
        match (self.comment, self.variations.first()) {
            (Some(comment), _) => Err(TextProblem::OpenComment.at(comment.first_line)),
            (_, Some(&line)) => Err(TextProblem::OpenVariation.at(line)),
            _ => Ok(()),
        }
    }

    fn ordinary_line(&mut self, number: usize, line: &str) -> Result<Vec<Token>, TextProblem> {
        let whole = self.whole_line(line.trim());
        if self.in_page_footer {
            if !whole.as_deref().map_or_else(|| resumes_games(line), starts_a_game) {
                return Ok(skipped_footer_line(line));
            }
            self.in_page_footer = false;
        }
        if let Some(tokens) = whole {
            return Ok(tokens);
        }
        let tokens = self.marked_text(number, line)?;
        // A row of actions may end in a comment, or in a word such as "draw".
        let names_points = tokens.iter().any(|token| matches!(token, Token::Word(Word::Named(_))));
        let is_row = self.notation == Notation::OpenSpiel && !names_points && self.variations.is_empty();
        Ok(if is_row { self.histories.row(line.trim(), tokens) } else { tokens })
    }

    /// The tokens of a line that has a meaning as a whole.
    fn whole_line(&mut self, line: &str) -> Option<Vec<Token>> {
        let plain = plain(line);
        let plain = plain.trim();
        let lower = plain.to_ascii_lowercase();
        let is_fence = line.starts_with("```") && lower.trim_matches('\'').chars().all(char::is_alphabetic);
        if is_fence || lower.chars().all(|character| " -=_~".contains(character)) {
            return Some(Vec::new());
        }
        if is_spoilt_cell(plain) {
            return None;
        }
        if let Some(sign) = ["%", "#", "//"].into_iter().find(|sign| plain.starts_with(sign)) {
            let text = line.strip_prefix(sign).unwrap_or(&plain[sign.len()..]).to_owned();
            return Some(vec![if may_be_only_moves(&split_words(&text)) {
                Token::CommentedMoves { sign, text }
            } else {
                Token::Comment(text)
            }]);
        }
        let opens_variation = lower.starts_with('(') && !lower.contains(')');
        if !self.variations.is_empty() || opens_variation || lower.starts_with(';') || lower.contains('{') {
            return None;
        }
        if let Some(numbers) = self.histories.list(line, self.notation) {
            return Some(numbers);
        }
        if lower.starts_with('[') {
            return None;
        }
        let is_language = || is_prose(&lower, self.notation) || is_remark_on_moves(&lower);
        let prose = || is_language().then(|| vec![Token::Prose(line.to_owned())]);
        settings(plain)
            .or_else(|| old_sanmill_header(&lower))
            .or_else(|| position_with_moves(plain))
            .or_else(prose)
    }

    /// The tokens of a line of moves, with its comments, tags and variations.
    fn marked_text(&mut self, number: usize, line: &str) -> Result<Vec<Token>, TextProblem> {
        let is_codingame = has_codingame_move(&plain(line).to_ascii_lowercase());
        let mut rest = line;
        let mut tokens = Vec::new();
        loop {
            if let Some(mut comment) = self.comment.take() {
                let Some((end, after)) = rest.split_once(|character| ascii_twin(character) == '}') else {
                    comment.text.extend([rest, " "]);
                    self.comment = Some(comment);
                    return Ok(tokens);
                };
                tokens.push(Token::Comment(comment.text + end));
                rest = after;
            }
            let (run, marked) = rest.split_at(self.next_mark(rest, is_codingame));
            tokens.extend(split_words(run).into_iter().map(Token::Word));
            let Some(mark) = marked.chars().next() else { return Ok(tokens) };
            rest = &marked[mark.len_utf8()..];
            match ascii_twin(mark) {
                '{' => self.comment = Some(OpenComment { first_line: number, text: String::new() }),
                '(' if self.variations.len() == NESTING => return Err(TextProblem::NestedTooDeep.at(number)),
                '(' => {
                    self.variations.push(number);
                    tokens.push(Token::OpenVariation);
                }
                ')' => {
                    self.variations.pop();
                    tokens.push(Token::CloseVariation);
                }
                ';' => tokens.extend(after_semicolon(run, std::mem::take(&mut rest))),
                _ => {
                    let not_a_tag = || (Token::Word(Word::Unknown(format!("[{rest}"))), "");
                    let (token, after) = tag(rest).unwrap_or_else(not_a_tag);
                    tokens.push(token);
                    rest = after;
                }
            }
        }
    }

    /// Where the next comment, tag or variation opens or closes.
    fn next_mark(&self, text: &str, is_codingame: bool) -> usize {
        const LONGEST_RING_POINT: usize = "(3,    6)".len();
        let mut in_ring_point = false;
        for (start, character) in text.char_indices() {
            let ahead = || text[start..].chars().take(LONGEST_RING_POINT).map(ascii_twin).collect::<String>();
            match ascii_twin(character) {
                '(' if ring_point(&ahead()).is_some() => in_ring_point = true,
                // With nothing to close, it may end a move number.
                ')' if in_ring_point || self.variations.is_empty() => in_ring_point = false,
                ';' if is_codingame && !ahead().starts_with("; ") => {}
                '{' | '[' | ';' | '(' | ')' => return start,
                _ => {}
            }
        }
        text.len()
    }
}

/// Whether the tokens of a whole line are more than a link or a title.
fn starts_a_game(tokens: &[Token]) -> bool {
    matches!(tokens.first(), Some(Token::Position(_) | Token::Setting { .. }))
}

/// Whether a line after a page's footer has a tag or moves. The footer's own links to the turns are
/// a row of bare numbers.
fn resumes_games(line: &str) -> bool {
    let words = split_words(line);
    let is_row_of_links = matches!(words[..], [Word::Number(_), Word::Number(_), ..]);
    plain(line).contains(['[', '{']) || has_moves(&words) && !is_row_of_links
}

fn skipped_footer_line(line: &str) -> Vec<Token> {
    let moves =
        has_moves(&split_words(line)).then(|| Token::CommentedMoves { sign: FOOTER, text: line.to_owned() });
    moves.into_iter().collect()
}

/// A `;` starts a comment, except in `c3; e5; d3`, where it touches a move and only moves follow.
fn after_semicolon(before: &str, after: &str) -> Vec<Token> {
    let words = split_words(after);
    let touches = before.ends_with(|last: char| !last.is_whitespace());
    let goes_on =
        touches && matches!(words.first(), Some(Word::Named(_) | Word::Numbered(_) | Word::Number(_)));
    if touches && is_only_moves(&words) {
        words.into_iter().map(Token::Word).collect()
    } else if goes_on || may_be_only_moves(&words) {
        vec![Token::CommentedMoves { sign: ";", text: after.to_owned() }]
    } else {
        vec![Token::Comment(after.to_owned())]
    }
}

/// Reads `Name "value"]`, and returns what follows it.
fn tag(text: &str) -> Option<(Token, &str)> {
    let is_quote = |character| ascii_twin(character) == '"';
    let (name, quoted) = text.split_once(is_quote)?;
    let name = plain(name).trim().to_owned();
    let in_name = |character: char| character.is_ascii_alphanumeric() || "_+#=:-".contains(character);
    if !name.starts_with(|first: char| first.is_ascii_alphanumeric()) || !name.chars().all(in_name) {
        return None;
    }
    let mut value = String::new();
    let mut characters = quoted.chars();
    loop {
        let character = characters.next()?;
        let rest = characters.as_str();
        if character == '\\' && rest.starts_with(['"', '\\']) {
            value.extend(characters.next());
        } else if is_quote(character)
            && let Some(after) = rest.trim_start().strip_prefix(|next| ascii_twin(next) == ']')
        {
            return Some((Token::Tag { name, value }, after));
        } else {
            value.push(character);
        }
    }
}

/// `setoption name May Fly value false`, or `MayFly = false` and its like with commas between them.
/// Settings of the search are prose.
fn settings(line: &str) -> Option<Vec<Token>> {
    let setting = |name: &str, value: &str| Token::Setting {
        name: name.to_owned(),
        value: value.trim_matches([' ', '"', '\'']).to_owned(),
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    let place = |keyword: &str| words.iter().position(|word| word.eq_ignore_ascii_case(keyword));
    if let (Some(command), Some(name), Some(value)) = (place("setoption"), place("name"), place("value"))
        && command < name
        && name < value
    {
        let name = words[name + 1..value].join(" ");
        return Settings::knows(&name).then(|| vec![setting(&name, &words[value + 1..].join(" "))]);
    }
    let parts = line.split([',', ';']).filter(|part| !part.trim().is_empty());
    let pairs: Vec<(&str, &str)> = parts.map(|part| part.split_once(['=', ':'])).collect::<Option<_>>()?;
    let known: Vec<Token> = pairs
        .iter()
        .filter(|(name, _)| Settings::knows(name))
        .map(|(name, value)| setting(name, value))
        .collect();
    let hides_moves = || pairs.iter().any(|(_, value)| has_moves(&split_words(value)));
    (!known.is_empty() && !hides_moves()).then_some(known)
}

/// Such as `r1 s100 t00`: the rules' number in a menu, the move limit and the time limit.
fn old_sanmill_header(lower: &str) -> Option<Vec<Token>> {
    if lower.replace(|character: char| character.is_ascii_digit() || character == ' ', "") != "rst" {
        return None;
    }
    let limit = lower.split(['s', 't']).nth(1)?.trim();
    let setting =
        (!limit.is_empty()).then(|| Token::Setting { name: "NMoveRule".to_owned(), value: limit.to_owned() });
    Some(setting.into_iter().chain([Token::Prose(lower.to_owned())]).collect())
}

/// A position, and the moves that an engine's command or a DEIS line has after it.
fn position_with_moves(line: &str) -> Option<Vec<Token>> {
    let (position, moves) = match format!("{} ", line.to_ascii_lowercase()).find(" moves ") {
        Some(start) => line.split_at(start),
        None => (line, move_after_deis_position(line).unwrap_or_default()),
    };
    let moves = split_words(moves).into_iter().map(Token::Word);
    is_meant_as_position(position)
        .then(|| [Token::Position(position.to_owned())].into_iter().chain(moves).collect())
}
