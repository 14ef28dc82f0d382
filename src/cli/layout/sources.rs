//! Layouts from files, stdin or the command line itself.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::cli::pipe::{Inputs, has_extension};
use crate::game::Result;
use crate::junqi::{Kind, Layout};
use crate::record::layout_list;

#[derive(clap::Args)]
pub struct Sources {
    /// A .jql file, a text file, or the layout itself; stdin if there is none, or for -
    #[arg(value_name = "LAYOUT")]
    layouts: Vec<PathBuf>,
}

/// A layout or its error, with where it came from.
pub type Found = anyhow::Result<(String, Result<Layout>)>;

impl Sources {
    pub fn new(layouts: Vec<PathBuf>) -> Self {
        Self { layouts }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        if self.layouts.is_empty() { vec!["-".into()] } else { self.layouts.clone() }
    }

    pub fn read(&self) -> impl Iterator<Item = Found> {
        self.paths()
            .into_iter()
            .flat_map(|source| read(&source).unwrap_or_else(|trouble| Box::new([Err(trouble)].into_iter())))
    }
}

fn read(source: &Path) -> anyhow::Result<Box<dyn Iterator<Item = Found>>> {
    let name = if source == Path::new("-") { "stdin".to_owned() } else { source.display().to_string() };
    if !source.exists() && is_meant_as_layout(source) {
        let layout = name.parse();
        return Ok(Box::new([Ok((name, layout))].into_iter()));
    }
    let trouble = format!("cannot read {name}");
    let layouts = layout_list::all_in(Inputs::open(source)?).context(trouble.clone())?;
    Ok(Box::new(layouts.map(move |found| {
        let (line, layout) = found.with_context(|| trouble.clone())?;
        Ok((line.map_or_else(|| name.clone(), |line| format!("{name}: line {line}")), layout))
    })))
}

/// Tells a layout, even a mistyped one, from the name of a missing file.
fn is_meant_as_layout(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let (pieces, others): (Vec<char>, Vec<char>) = text
        .chars()
        .filter(|c| c.is_alphabetic())
        .partition(|&c| !c.is_ascii() || Kind::from_letter(c).is_some());
    let is_file_name = has_extension(argument, "jql") || has_extension(argument, "txt");
    text.parse::<Layout>().is_ok() || !is_file_name && pieces.len() >= 3 && pieces.len() > 5 * others.len()
}
