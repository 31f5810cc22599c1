//! Line break opportunities: the rules of Unicode's UAX 14 for spaces, hyphens, brackets and CJK,
//! without its table of classes.

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// What matters of a character. UAX 14's classes are in brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Class {
    /// It hangs past the end of a line (SP, ZW).
    Space,
    /// (HY)
    Minus,
    /// A line may end after it, but not start with it (BA, NS, CJ).
    BreakAfter,
    /// No line ends after it, even with spaces between (OP).
    Open,
    /// No line starts with it, even after spaces (CP, EX, IS, SY).
    Close,
    /// Likewise, but a line may end after it (CL).
    WideClose,
    /// A line neither ends after it nor starts with it, but for spaces (GL, WJ, QU, CM, PO).
    Glue,
    /// (NU)
    Digit,
    /// A line may break on both sides (ID, B2, and Hangul).
    Ideograph,
    #[default]
    Letter,
}

fn class_of(character: char) -> Class {
    match character {
        ' ' | '\t' | '\r' | '\u{200b}' => Class::Space,
        '-' => Class::Minus,
        '0'..='9' => Class::Digit,
        '(' | '[' | '{' | '¡' | '¿' => Class::Open,
        ')' | ']' | '}' | '!' | '?' | ',' | '.' | ':' | ';' | '/' => Class::Close,
        '"' | '\'' | '%' | '\u{a0}' | '«' | '»' | '°' | '\u{300}'..='\u{36f}' => Class::Glue,
        SOFT_HYPHEN => Class::BreakAfter,
        ..'\u{2000}' => Class::Letter,
        '‚' | '„' | '〈' | '《' | '「' | '『' | '【' | '〔' | '（' | '［' | '｛' | '｢' => {
            Class::Open
        }
        '、' | '。' | '〉' | '》' | '」' | '』' | '】' | '〕' | '）' | '］' | '｝' | '｣' | '，'
        | '．' | '！' | '？' | '｡' | '､' => Class::WideClose,
        '‐'
        | '–'
        | '…'
        | '\u{3000}'
        | '々'
        | '〜'
        | '・'
        | 'ー'
        | '：'
        | '；'
        | '゛'..='ゞ'
        | 'ヽ'
        | 'ヾ'
        | 'ｧ'..='ｰ' => Class::BreakAfter,
        '\u{2007}'
        | '\u{200d}'
        | '\u{2011}'
        | '‘'..='‟'
        | '\u{202f}'
        | '\u{2060}'
        | '\u{3099}'
        | '\u{309a}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}'
        | '％' => Class::Glue,
        'ぁ'..='ヶ' if is_small_kana(character) => Class::BreakAfter,
        '—'
        | '\u{2e80}'..='\u{a4cf}'
        | '가'..='힣'
        | '\u{f900}'..='\u{faff}'
        | '！'..='ﾟ'
        | '\u{1f300}'..='\u{1faff}'
        | '\u{20000}'..='\u{3ffff}' => Class::Ideograph,
        _ => Class::Letter,
    }
}

fn is_small_kana(kana: char) -> bool {
    // Katakana are in the order of hiragana.
    let hiragana = char::from_u32(u32::from(kana) - if kana >= 'ァ' { 0x60 } else { 0 });
    matches!(
        hiragana,
        Some('ぁ' | 'ぃ' | 'ぅ' | 'ぇ' | 'ぉ' | 'っ' | 'ゃ' | 'ゅ' | 'ょ' | 'ゎ' | 'ゕ' | 'ゖ')
    )
}

/// Follows the characters of one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Breaker {
    /// The class of the last character that was no space, and whether it began a word.
    last: Option<(Class, bool)>,
    is_after_space: bool,
}

impl Breaker {
    /// Takes the next character, and says whether a line may start with it.
    pub(super) fn may_break_before(&mut self, character: char) -> bool {
        let (next, was_after_space) = (class_of(character), self.is_after_space);
        self.is_after_space = next == Class::Space;
        if self.is_after_space {
            return false;
        }
        let begins_word = was_after_space || self.last.is_none();
        let Some((last, began_word)) = self.last.replace((next, begins_word)) else { return false };
        match (last, next) {
            (Class::Open, _) | (_, Class::Close | Class::WideClose) => false,
            _ if was_after_space => true,
            (Class::Glue, _) | (_, Class::Glue | Class::Minus | Class::BreakAfter) => false,
            (Class::Minus, Class::Digit) => false,
            (Class::Minus, Class::Letter) => !began_word,
            (Class::Minus | Class::BreakAfter | Class::WideClose | Class::Ideograph, _) => true,
            _ => next == Class::Ideograph,
        }
    }

    pub(super) fn is_after_space(&self) -> bool {
        self.is_after_space
    }
}
