//! Writing layouts in the form that was asked for.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::sources::Found;
use crate::cli::pipe::{Console, Content, Output, OutputFlag, Progress, has_extension};
use crate::junqi::Layout;
use crate::record::json::{self, object};
use crate::record::layout_file;

#[derive(clap::Args)]
pub struct Target {
    /// The form to write [default: jql if the output's name ends so, otherwise letters]
    #[arg(long, value_name = "FORM", value_enum, ignore_case = true)]
    to: Option<Form>,
    #[command(flatten)]
    output: OutputFlag,
    /// Print a JSON object for each layout
    #[arg(long, conflicts_with = "to")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// 25 letters on one line
    Letters,
    /// Six rows of letters
    #[value(alias = "text")]
    Rows,
    /// Six rows of Chinese names
    Chinese,
    /// A QQ Games file
    Jql,
}

/// Writes the text of each good layout, with empty lines between them if they are `tall`.
pub fn write_each(
    layouts: impl Iterator<Item = Found>,
    output: Output,
    tall: bool,
    text: impl Fn(&Layout) -> String,
) -> anyhow::Result<ExitCode> {
    let (mut console, mut gap) = (Console::new(output, Progress::Hidden), "");
    for found in layouts {
        match found? {
            (_, Ok(layout)) => {
                console.write(&format!("{gap}{}", text(&layout)))?;
                gap = if tall { "\n" } else { "" };
            }
            (source, Err(refusal)) => console.refuse(&refusal.within(source))?,
        }
        console.advance(1)?;
    }
    console.finish()
}

impl Target {
    /// Writes the layouts that were read from `inputs`.
    pub fn write(
        mut self,
        layouts: impl Iterator<Item = Found>,
        inputs: &[PathBuf],
    ) -> anyhow::Result<ExitCode> {
        self.output.content = Content::Layouts;
        let output = self.output.open(inputs)?;
        let is_jql = !self.json && self.output.path().is_some_and(|path| has_extension(path, "jql"));
        match self.to.unwrap_or(if is_jql { Form::Jql } else { Form::Letters }) {
            Form::Letters if self.json => write_each(layouts, output, false, |layout| {
                json::line(&object! { "layout": layout.to_string() }) + "\n"
            }),
            Form::Letters => write_each(layouts, output, false, |layout| format!("{layout}\n")),
            Form::Rows => write_each(layouts, output, true, |layout| layout_file::to_rows(layout, false)),
            Form::Chinese => write_each(layouts, output, true, |layout| layout_file::to_rows(layout, true)),
            Form::Jql => {
                let is_terminal = self.output.path().is_none() && io::stdout().is_terminal();
                ensure!(!is_terminal, "a .jql file is not text: name one with --output");
                let first_two = layouts.take(2).collect::<anyhow::Result<Vec<_>>>()?;
                ensure!(first_two.len() == 1, "a .jql file holds exactly one layout");
                // Its bytes are all below 128, so they pass for text.
                let text =
                    |layout: &Layout| layout_file::to_jql(layout).into_iter().map(char::from).collect();
                write_each(first_two.into_iter().map(Ok), output, false, text)
            }
        }
    }
}
