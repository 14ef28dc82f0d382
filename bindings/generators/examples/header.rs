//! Writes the C header to the path given, or else to bindings/c/include/qiju.h.

use std::path::{Path, PathBuf};

fn main() -> anyhow::Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
    let output = std::env::args_os().nth(1).map_or_else(|| package.join("include/qiju.h"), PathBuf::from);
    let config = cbindgen::Config::from_file(package.join("cbindgen.toml")).map_err(anyhow::Error::msg)?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(package.join("src/lib.rs"));
    builder.generate()?.write_to_file(output);
    Ok(())
}
