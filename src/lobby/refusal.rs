//! Answers, and the one kind of error that a page is told about.

use crate::game::{Detail, Error, Language, Phrase, phrase};
use crate::record::json::{self, Object, object};

/// The answer to a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// An HTTP status: 200, or that of a refusal.
    pub status: u16,
    /// One JSON object.
    pub body: String,
}

impl Response {
    pub(super) fn of(outcome: Result<Object>, language: Language) -> Self {
        outcome.map_or_else(
            |refusal| refusal.response(language),
            |members| Self { status: 200, body: json::line(&members) },
        )
    }
}

/// A code for the page, and the cause in each language. The referee's errors keep their codes.
#[derive(Clone, Debug)]
pub struct Refusal(Box<Members>);

#[derive(Clone, Debug)]
struct Members {
    status: u16,
    code: String,
    phrase: Phrase,
    source: Option<Error>,
}

pub type Result<T> = std::result::Result<T, Refusal>;

/// The status of a request that is well formed, but does not fit the game.
pub const CONFLICT: u16 = 409;

/// A [`Refusal`] with a status, a code, and the arguments of `phrase!`.
macro_rules! refuse {
    ($status:expr, $code:literal, $($phrase:tt)+) => {
        $crate::lobby::Refusal::new($status, $code, $crate::game::phrase!($($phrase)+))
    };
}
pub(crate) use refuse;

impl Refusal {
    #[cold]
    pub fn new(status: u16, code: &str, phrase: Phrase) -> Self {
        Self(Box::new(Members { status, code: code.to_owned(), phrase, source: None }))
    }

    pub fn bad_field(name: &str, wanted: &dyn Detail) -> Self {
        Self::new(400, "bad-request", phrase!("{0} must be {1}", "{0} 必须是{1}", name, wanted))
    }

    pub fn code(&self) -> &str {
        &self.0.code
    }

    pub fn phrase(&self) -> &Phrase {
        &self.0.phrase
    }

    pub fn response(&self, language: Language) -> Response {
        let Members { status, code, phrase, source } = &*self.0;
        let own = || object! { "code": code, "text": phrase.text(language), "seats": phrase.seats() };
        let members = source.clone().map_or_else(own, |error| Object::of(&error.in_language(language)));
        let texts = object! { "en": phrase.text(Language::English), "zh": phrase.text(Language::Chinese) };
        Response { status: *status, body: json::line(&members.with("texts", &texts)) }
    }
}

impl From<Error> for Refusal {
    #[cold]
    fn from(error: Error) -> Self {
        let mut refusal = Self::new(CONFLICT, error.code().word(), error.phrase());
        refusal.0.source = Some(error);
        refusal
    }
}
