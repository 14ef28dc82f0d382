//! The languages that qiju words its texts in.

use super::word_enum;

word_enum! {
    /// A language for texts that people read. Codes, moves and the protocol's keywords are the same in each.
    #[non_exhaustive]
    #[derive(Default)]
    pub enum Language {
        /// English.
        #[default]
        English = "en",
        /// Chinese, in simplified characters.
        Chinese = "zh",
    }
}

impl Language {
    /// The language for a locale such as `zh_CN.UTF-8` or `zh-Hans`. It is English for any that qiju lacks.
    pub fn of_locale(locale: &str) -> Self {
        locale.split(['_', '-', '.', '@']).next().and_then(Self::from_word).unwrap_or_default()
    }

    /// The one of two wordings that is in this language.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// The one of two format strings that is in the language.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::game::Language::English => format!($english),
            $crate::game::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_names_its_language() {
        for locale in ["zh", "zh_CN.UTF-8", "ZH-tw", "zh.GBK"] {
            assert_eq!(Language::of_locale(locale), Language::Chinese, "{locale}");
        }
        for locale in ["", "C", "en_US.UTF-8", "de_DE", "zha"] {
            assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
        }
    }
}
