//! `qiju` with no subcommand: the protocol on stdin and stdout.

use std::fs::File;
use std::io;
use std::process::ExitCode;

use super::flags::Flags;
use crate::game::Language;
use crate::protocol::server::{End, ServeOptions, serve};
use crate::protocol::{Format, Session};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
    /// End with status 1 at the first error
    #[arg(long)]
    strict: bool,
    /// Answer with one JSON object for each reply
    #[arg(long)]
    json: bool,
}

/// The protocol takes a `language` from the flag alone, so that a client gets the same replies in any locale.
pub fn run(args: Args, language: Option<Language>) -> anyhow::Result<ExitCode> {
    let mut settings = args.flags.settings()?;
    settings.language = language.unwrap_or(settings.language);
    let session = Session::with_settings(settings)?;
    let format = if args.json { Format::Json } else { Format::Text };
    let serve_options =
        ServeOptions { format, strict: args.strict, input_is_file: stdin_is_file().unwrap_or(false) };
    #[cfg(unix)]
    std::thread::Builder::new().spawn(exit_when_stdout_closes)?;
    Ok(match serve(session, io::stdin(), io::stdout(), serve_options)? {
        End::Finished => ExitCode::SUCCESS,
        End::Refused => ExitCode::FAILURE,
    })
}

/// Watches for stdout to close.
/// A failed write would show it too, but a perft, a deep search or an idle session may not write for hours.
#[cfg(unix)]
fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, poll};
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
        std::process::exit(0);
    }
}

#[cfg(unix)]
fn stdin_is_file() -> io::Result<bool> {
    use std::os::fd::AsFd;
    Ok(File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?.is_file())
}

/// Windows reports a pipe as a file too, but one with no last-write time.
#[cfg(windows)]
fn stdin_is_file() -> io::Result<bool> {
    use std::os::windows::fs::MetadataExt;
    use std::os::windows::io::AsHandle;
    let metadata = File::from(io::stdin().as_handle().try_clone_to_owned()?).metadata()?;
    Ok(metadata.is_file() && metadata.last_write_time() != 0)
}
