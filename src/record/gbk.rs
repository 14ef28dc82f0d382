//! GBK, in which Chinese Windows and QQ save text.

use std::sync::OnceLock;

static SUPPLIED: OnceLock<fn(&[u8]) -> String> = OnceLock::new();

/// Under the feature `supplied-gbk`, has the whole process read GBK with `decode`.
///
/// It must give U+FFFD for bytes that are no GBK, as a browser's `TextDecoder` does. The first call holds, and in
/// other builds none does anything.
pub fn supply_gbk(decode: fn(&[u8]) -> String) {
    SUPPLIED.get_or_init(|| decode);
}

/// The text, with U+FFFD for bytes that are no GBK.
pub fn decode_lossy(bytes: &[u8]) -> String {
    cfg_select! {
        all(feature = "supplied-gbk", not(feature = "cli")) => {
            SUPPLIED.get().map_or_else(|| String::from_utf8_lossy(bytes).into_owned(), |decode| decode(bytes))
        }
        _ => encoding_rs::GBK.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

pub fn decode(bytes: &[u8]) -> Option<String> {
    /// U+FFFD itself, in GB 18030. A supplied decoder gives no other sign of bad bytes.
    const REPLACEMENT: [u8; 4] = [0x84, 0x31, 0xa4, 0x37];
    let meant = || bytes.windows(4).filter(|&four| four == REPLACEMENT).count();
    let text = decode_lossy(bytes);
    let replaced = text.matches(char::REPLACEMENT_CHARACTER).count();
    (replaced == 0 || replaced <= meant()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_replacement_character_is_no_bad_byte() {
        assert_eq!(decode(b"\xc2\xbd\x84\x31\xa4\x37").as_deref(), Some("陆\u{fffd}"));
        assert_eq!(decode(b"\xc2\xbd\x84\x31\xa4\x37\xff"), None);
    }
}
