//! Undoes what keyboards and word processors do to text, and makes users' text safe to show.

/// The text with typeset and East Asian spaces, dashes, quotes and signs as the ASCII that they
/// stand for.
pub fn plain(text: &str) -> String {
    let stands_for_itself = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'`';
    if text.bytes().all(stands_for_itself) {
        return text.to_owned();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        let follows_ascii = || plain.ends_with(|last: char| last.is_ascii_graphic());
        match character {
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}' => {}
            _ if sets_direction(character) => {}
            '…' => plain.push_str("..."),
            '→' => plain.push_str("->"),
            '½' => plain.push_str("1/2"),
            // A Japanese keyboard gives these for - and /, but they also occur inside its words.
            'ー' | 'ｰ' if follows_ascii() => plain.push('-'),
            '・' | '･' if follows_ascii() => plain.push('/'),
            _ => plain.push(ascii_twin(character)),
        }
    }
    plain
}

/// The ASCII character that another stands for, or else the character itself.
pub fn ascii_twin(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' | '✕' | '✖' => 'x',
        '‘' | '’' | '´' | '`' => '\'',
        '“' | '”' | '„' | '「' | '」' | '『' | '』' | '｢' | '｣' => '"',
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '〉' | '》' => '>',
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether a line is a comment, or the fence that Markdown puts around pasted text.
pub fn is_remark(line: &str) -> bool {
    ["#", "＃", "//", "```"].iter().any(|sign| line.trim_start().starts_with(sign)) && !is_spoilt_cell(line)
}

/// Whether a line starts with a spreadsheet's error, which is no comment. Each language has its own
/// words for these, but all look like `#REF!`, `#NAME?` or `#N/A`.
pub fn is_spoilt_cell(line: &str) -> bool {
    let Some(word) = line.trim_start().strip_prefix('#') else { return false };
    let after_capitals =
        word.trim_start_matches(|letter: char| letter.is_uppercase() || "/0".contains(letter));
    word.starts_with("N/") || word.starts_with(char::is_uppercase) && after_capitals.starts_with(['!', '?'])
}

/// A name as it is compared: its letters and digits, in lower case.
pub fn name_key(name: &str) -> String {
    plain(name).to_lowercase().replace(|character: char| !character.is_alphanumeric(), "")
}

/// The text on one line, without the characters that would steer a terminal or break XML.
pub fn printable(text: &str) -> String {
    defused(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// As [`printable`], but with its spaces and lines as they are, as a path or a command needs them.
pub fn defused(text: &str) -> String {
    text.replace(|character| character != '\n' && steers(character), "\u{fffd}")
}

/// Whether a character would move a terminal's cursor, reorder the text around it or break XML.
pub fn steers(character: char) -> bool {
    character.is_control()
        || sets_direction(character)
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

fn sets_direction(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As much of a user's text as a message shows.
pub fn excerpt(text: &str) -> String {
    shorten(text, 60)
}

/// The first `characters` of a text, with `...` where there is more.
pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_is_read_alike_with_and_without_the_shortcut() {
        for character in '\0'..='\x7f' {
            assert_eq!(plain(&format!("a{character}")), plain(&format!("a{character}\u{200b}")));
        }
    }
}
