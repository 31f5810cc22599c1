//! The old character sets that bitmap fonts number their glyphs in.

use encoding_rs::Encoding;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;

#[derive(Clone, Copy, Default)]
pub(super) enum Charset {
    #[default]
    Unicode,
    Web(&'static Encoding),
    Dos(&'static TableType),
}

impl Charset {
    /// From X11's registry and encoding, such as `koi8-r` or `ibm-437`, in small letters.
    pub(super) fn of_x11(name: &str) -> Option<Self> {
        let name = name.trim_matches('-');
        let is_unicode =
            ["iso10646", "unicode", "iso646", "ascii", "utf"].iter().any(|it| name.starts_with(it));
        // A font of icons has no set, and its codes are taken as they are.
        if is_unicode
            || name.contains("fontspecific")
            || matches!(name, "" | "iso8859" | "iso8859-1")
        {
            return Some(Self::Unicode);
        }
        let makers = ["microsoft", "ibm", "dos", "oem", "misc", "windows", "cp", "pc"];
        let page = makers
            .iter()
            .fold(name, |rest, maker| rest.trim_start_matches(maker).trim_start_matches('-'));
        let of_page = || Self::of_code_page(page.trim_end_matches("-0").parse().ok()?);
        Self::of_label(name)
            .or_else(of_page)
            .or_else(|| Self::of_label(name.strip_prefix("apple-roman").map(|_| "mac")?))
    }

    /// From the name that Windows gives it, as `BMFont` writes that.
    pub(super) fn of_windows(name: &str) -> Option<Self> {
        Self::of_code_page(match name.to_ascii_uppercase().as_str() {
            "" | "SYMBOL" | "UNICODE" => return Some(Self::Unicode),
            "MAC" => return Self::of_label("mac"),
            // Only their characters of one byte can be in such a font.
            "SHIFTJIS" => return Some(Self::Web(encoding_rs::SHIFT_JIS)),
            "HANGUL" | "HANGEUL" => return Some(Self::Web(encoding_rs::EUC_KR)),
            "GB2312" => return Some(Self::Web(encoding_rs::GBK)),
            "CHINESEBIG5" => return Some(Self::Web(encoding_rs::BIG5)),
            "OEM" => 437,
            "THAI" => 874,
            "EASTEUROPE" => 1250,
            "RUSSIAN" => 1251,
            "ANSI" | "DEFAULT" => 1252,
            "GREEK" => 1253,
            "TURKISH" => 1254,
            "HEBREW" => 1255,
            "ARABIC" => 1256,
            "BALTIC" => 1257,
            "VIETNAMESE" => 1258,
            _ => return Self::of_x11(&name.to_ascii_lowercase()),
        })
    }

    fn of_code_page(page: u16) -> Option<Self> {
        Self::of_label(&format!("windows-{page}"))
            .or_else(|| DECODING_TABLE_CP_MAP.get(&page).map(Self::Dos))
    }

    fn of_label(label: &str) -> Option<Self> {
        Encoding::for_label(label.as_bytes()).filter(|known| known.is_single_byte()).map(Self::Web)
    }

    /// A code past a byte is Unicode's, as programs write it that name a set and do not use it.
    pub(super) fn character(self, code: u32) -> Option<char> {
        match (self, u8::try_from(code)) {
            (Self::Web(encoding), Ok(byte)) => encoding
                .decode_without_bom_handling_and_without_replacement(&[byte])?
                .chars()
                .next(),
            (Self::Dos(TableType::Complete(table)), Ok(byte @ 128..)) => {
                Some(table[usize::from(byte - 128)])
            }
            (Self::Dos(TableType::Incomplete(table)), Ok(byte @ 128..)) => {
                table[usize::from(byte - 128)]
            }
            _ => char::from_u32(code),
        }
    }
}
