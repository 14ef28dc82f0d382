//! Reads ahead of the session, and acts on the commands that cannot wait their turn.

use std::io::{self, Read};

use super::ServeOptions;
use super::inbox::{Inbox, QueuedLine};
use super::outbox::Outbox;
use crate::host::SharedHost;
use crate::protocol::Reply;
use crate::protocol::command::Verb;
use crate::protocol::dialects::{self, Dialect};
use crate::record::{Lines, NotUtf8};

/// What the lines so far have said about the client.
pub struct Reader {
    serve_options: ServeOptions,
    dialect: Option<Box<dyn Dialect>>,
    is_gui: bool,
    pub has_quit: bool,
}

impl Reader {
    pub fn new(serve_options: ServeOptions) -> Self {
        Self { serve_options, dialect: None, is_gui: false, has_quit: false }
    }

    /// Feeds the inbox until `quit`, the end of input or a failure. The caller closes the inbox.
    pub fn read_ahead(&mut self, input: impl Read, inbox: &Inbox, outbox: &Outbox) -> io::Result<()> {
        for line in Lines::new(input, NotUtf8::Refuse) {
            let line = line?;
            if line.is_skipped() {
                continue;
            }
            let (text, fault) =
                line.text.map_or_else(|fault| (line.beginning, Some(fault)), |text| (text, None));
            let dialect = self.dialect.get_or_insert_with(|| dialects::select(&text, &SharedHost::default()));
            let verb = dialect.verb(&text).filter(|_| fault.is_none());
            match verb {
                Some(Verb::Uci | Verb::Ugi) => self.is_gui = !self.serve_options.input_is_file,
                Some(Verb::Stop) => inbox.stop(),
                Some(Verb::Quit) if self.is_gui => inbox.stop(),
                Some(Verb::PonderHit) => inbox.ponderhit(),
                Some(Verb::IsReady) if self.is_gui => {
                    if inbox.probe(&text) {
                        let mut ready = String::new();
                        dialect.write(&Reply::ReadyOk, None, self.serve_options.format, &mut ready);
                        if !outbox.write(&ready, true) {
                            inbox.stop();
                            break;
                        }
                    }
                    continue;
                }
                _ => {}
            }
            inbox.send(QueuedLine { text: &text, fault });
            if verb == Some(Verb::Quit) {
                self.has_quit = true;
                break;
            }
        }
        Ok(())
    }
}
