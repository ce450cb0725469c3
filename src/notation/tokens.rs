//! The structure of a record's lines: tags, comments, variations, titles and positions.

use super::limits::NESTING;
use super::setup::is_meant_as_position;
use super::text::{at_line, plain};
use super::words::{Word, ring_point, split_words};
use crate::error::Result;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// A line that is a position, from which a game starts.
    Position(String),
    /// A line of ordinary language without moves, such as a title.
    Prose(String),
    Comment(String),
    /// The text after a `;`, when it looks like more moves.
    CommentedMoves(String),
    Open,
    Close,
    Word(Word),
}

/// Turns lines into tokens, remembering what is open from one line to the next.
#[derive(Default)]
pub struct Tokenizer {
    /// The first line and the text so far of an open comment.
    comment: Option<(usize, String)>,
    /// The line of each open variation.
    variations: Vec<usize>,
    /// Inside the links that follow the moves on a GoldToken page.
    in_page_footer: bool,
}

impl Tokenizer {
    pub fn line(&mut self, number: usize, line: &str) -> Result<Vec<Token>> {
        if line.contains('\0') {
            return Err(at_line(number, "there is a zero byte, so this is not a text file"));
        }
        if self.comment.is_none()
            && let Some(tokens) = self.whole_line(line.trim())
        {
            return Ok(tokens);
        }
        let (mut rest, mut tokens) = (line, Vec::new());
        loop {
            if let Some((first_line, mut comment)) = self.comment.take() {
                let Some((end, after)) = rest.split_once('}') else {
                    comment.extend([rest, " "]);
                    self.comment = Some((first_line, comment));
                    return Ok(tokens);
                };
                tokens.push(Token::Comment(comment + end));
                rest = after;
            }
            let (run, marked) = rest.split_at(self.next_mark(rest));
            tokens.extend(split_words(run).into_iter().map(Token::Word));
            let Some(mark) = marked.chars().next() else { return Ok(tokens) };
            rest = &marked[1..];
            match mark {
                '{' => self.comment = Some((number, String::new())),
                '(' if self.variations.len() == NESTING => {
                    return Err(at_line(
                        number,
                        format!("variations nest deeper than the limit of {NESTING}"),
                    ));
                }
                '(' => {
                    self.variations.push(number);
                    tokens.push(Token::Open);
                }
                ')' => {
                    self.variations.pop();
                    tokens.push(Token::Close);
                }
                ';' => tokens.extend(after_semicolon(run, std::mem::take(&mut rest))),
                _ => {
                    let (token, after) =
                        tag(rest).unwrap_or((Token::Word(Word::Unknown(marked.to_owned())), ""));
                    tokens.push(token);
                    rest = after;
                }
            }
        }
    }

    /// Fails if the text has ended inside a comment or a variation, which would hide moves.
    pub fn finish(self) -> Result<()> {
        match (self.comment, self.variations.first()) {
            (Some((line, _)), _) => Err(at_line(line, "the comment that opens here with { is never closed")),
            (_, Some(&line)) => Err(at_line(line, "the variation that opens here with ( is never closed")),
            _ => Ok(()),
        }
    }

    /// The tokens of a line that has a meaning as a whole.
    fn whole_line(&mut self, line: &str) -> Option<Vec<Token>> {
        let lower = plain(line).trim().to_ascii_lowercase();
        if self.in_page_footer || lower.starts_with("quick jump") {
            self.in_page_footer = !lower.starts_with("past moves") && !lower.starts_with("[event ");
            return (!lower.starts_with("[event ")).then(Vec::new);
        }
        if line.starts_with("```") && !lower.contains(' ')
            || lower.chars().all(|character| " -=_~".contains(character))
        {
            return Some(Vec::new());
        }
        if let Some(comment) = ["%", "#", "//"].iter().find_map(|sign| line.strip_prefix(sign)) {
            return Some(vec![Token::Comment(comment.to_owned())]);
        }
        let opens_variation = lower.starts_with('(') && !lower.contains(')');
        if !self.variations.is_empty()
            || opens_variation
            || lower.starts_with(['[', ';'])
            || line.contains('{')
        {
            return None;
        }
        // An engine's command has the moves after the position.
        let spaced = plain(line);
        let (position, moves) = spaced.split_once(" moves ").unwrap_or((&spaced, ""));
        if is_meant_as_position(position) {
            let moves = split_words(moves).into_iter().map(Token::Word);
            return Some([Token::Position(position.to_owned())].into_iter().chain(moves).collect());
        }
        let before_comment = lower.split(';').next().unwrap_or_default();
        (is_old_sanmill_header(&lower) || is_prose(before_comment))
            .then(|| vec![Token::Prose(line.to_owned())])
    }

    /// Where the next comment, tag or variation opens or closes. A `)` with nothing to close stays
    /// in the run, where it may end a move number.
    fn next_mark(&self, text: &str) -> usize {
        let mut start = 0;
        while let Some(found) = text[start..].find(['{', '[', ';', '(', ')']) {
            let marked = &text[start + found..];
            start = match ring_point(marked) {
                Some((_, rest)) => text.len() - rest.len(),
                None if marked.starts_with(')') && self.variations.is_empty() => start + found + 1,
                None => return start + found,
            };
        }
        text.len()
    }
}

/// A `;` starts a comment, except in `c3; e5; d3`, where it touches a move and no real word follows.
fn after_semicolon(before: &str, after: &str) -> Vec<Token> {
    let words = split_words(after);
    let touches = before.ends_with(|last: char| !last.is_whitespace());
    let only_moves = words.iter().any(|word| matches!(word, Word::Action(_))) && !words.iter().any(is_real);
    match (touches, only_moves) {
        (true, true) => words.into_iter().map(Token::Word).collect(),
        (false, true) => vec![Token::CommentedMoves(after.to_owned())],
        (true, false) if matches!(words.first(), Some(Word::Action(_))) => {
            vec![Token::CommentedMoves(after.to_owned())]
        }
        _ => vec![Token::Comment(after.to_owned())],
    }
}

/// Reads `Name "value"]`, and returns what follows it.
fn tag(text: &str) -> Option<(Token, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let (name, quoted) = text.split_once(QUOTES)?;
    let name = name.trim();
    let in_name = |character: char| character.is_ascii_alphanumeric() || "_+#=:-".contains(character);
    if !name.starts_with(|first: char| first.is_ascii_alphanumeric()) || !name.chars().all(in_name) {
        return None;
    }
    let (mut value, mut characters) = (String::new(), quoted.chars());
    loop {
        let character = characters.next()?;
        let rest = characters.as_str();
        if character == '\\' && rest.starts_with(['"', '\\']) {
            value.extend(characters.next());
        } else if QUOTES.contains(&character)
            && let Some(after) = rest.trim_start().strip_prefix(']')
        {
            return Some((Token::Tag { name: name.to_owned(), value }, after));
        } else {
            value.push(character);
        }
    }
}

/// Such as `r1 s100 t00`.
fn is_old_sanmill_header(line: &str) -> bool {
    line.replace(|character: char| character.is_ascii_digit() || character == ' ', "") == "rst"
}

/// Whether a line has real words and no moves. PlayOK's moves are numbers, of which a title has few.
fn is_prose(line: &str) -> bool {
    let words = split_words(&line.replace(['(', ')'], " "));
    let has_numbered_move = words.windows(2).any(|pair| {
        matches!(
            pair,
            [Word::MoveNumber { .. }, Word::Numbered(_)]
                | [Word::MoveNumber { number: 1, .. }, Word::Number(..=24)]
        )
    });
    let has_ring_point = line.match_indices('(').any(|(start, _)| ring_point(&line[start..]).is_some());
    let numbers = words.iter().filter(|word| matches!(word, Word::Number(..=24) | Word::Numbered(_))).count();
    let real_words = words.iter().filter(|word| is_real(word)).count();
    real_words > 0
        && numbers <= 2 * real_words
        && !words.iter().any(|word| matches!(word, Word::Action(_)))
        && !has_numbered_move
        && !has_ring_point
}

/// Whether a word is of some language, rather than a mistyped move such as `dd6`.
fn is_real(word: &Word) -> bool {
    let Word::Unknown(word) = word else { return false };
    let longest = word.split(|letter: char| !letter.is_alphabetic()).map(|run| run.chars().count()).max();
    longest >= Some(if word.contains(|digit: char| digit.is_ascii_digit()) { 3 } else { 2 })
}
