//! Packs the browser board's page into one compressed file, which `qiju board` includes.

#[allow(
    clippy::disallowed_macros,
    reason = "a build script speaks to Cargo on stdout, and is no part of the core"
)]
fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    page::pack()?;
    Ok(())
}

#[cfg(feature = "cli")]
mod page {
    use std::path::Path;
    use std::{env, fs, io};

    const FOLDER: &str = "scripts/board/page";

    pub fn pack() -> io::Result<()> {
        println!("cargo::rerun-if-changed={FOLDER}");
        let mut files = Vec::new();
        append("", &mut files)?;
        let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
        fs::write(Path::new(&out).join("page.deflate"), miniz_oxide::deflate::compress_to_vec(&files, 10))
    }

    /// Appends the path and the text of each file under `prefix`, each followed by a zero byte.
    fn append(prefix: &str, files: &mut Vec<u8>) -> io::Result<()> {
        let mut entries = fs::read_dir(Path::new(FOLDER).join(prefix))?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() {
                append(&format!("{path}/"), files)?;
            } else if [".html", ".css", ".js", ".svg"].iter().any(|extension| path.ends_with(extension)) {
                files.extend([path.as_bytes(), b"\0", &fs::read(entry.path())?, b"\0"].concat());
            }
        }
        Ok(())
    }
}
