//! From the arguments of `load` to a record.

use crate::game::{Result, phrase};
use crate::host::Host;
use crate::protocol::command::RecordSource;
use crate::protocol::files;
use crate::record::Record;
use crate::variants::Config;

/// The largest file that `load` reads.
const MAX_BYTES: usize = 16 << 20;

/// `fallback` is for a file whose game does not name its variant.
pub fn record(source: RecordSource, host: &dyn Host, fallback: &Config) -> Result<Record> {
    match source {
        RecordSource::Text(text) => text.parse(),
        RecordSource::Bytes(bytes) => Record::only_in(&bytes, Some(fallback)),
        RecordSource::File(path) => files::read(host, &path, &phrase!("game", "棋谱"), MAX_BYTES)
            .and_then(|bytes| Record::only_in(&bytes, Some(fallback)))
            .map_err(|error| error.within(&path)),
    }
}
