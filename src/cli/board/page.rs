//! The page's files, which build.rs packs into the program.

use std::path::PathBuf;

/// Each file's path and text, each followed by a zero byte, compressed with DEFLATE.
const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/page.deflate"));
const CONTENT_TYPES: [(&str, &str); 4] =
    [(".html", "text/html"), (".css", "text/css"), (".js", "text/javascript"), (".svg", "image/svg+xml")];

pub struct Page {
    unpacked: Vec<u8>,
    /// Where the files are read from instead, for work on the page.
    folder: Option<PathBuf>,
}

impl Page {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { unpacked: miniz_oxide::inflate::decompress_to_vec(PACKED).unwrap_or_default(), folder }
    }

    /// The content type and the text of the file at a request's path.
    pub fn file(&self, path: &str) -> Option<(&'static str, String)> {
        let path = path.strip_prefix('/')?;
        let path = if path.is_empty() { "index.html" } else { path };
        let (extension, content_type) =
            CONTENT_TYPES.iter().find(|(extension, _)| path.ends_with(extension))?;
        let content = if let Some(folder) = &self.folder {
            let is_plain =
                |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            path.strip_suffix(extension)?
                .split('/')
                .all(is_plain)
                .then(|| std::fs::read(folder.join(path)))?
                .ok()?
        } else {
            let mut parts = self.unpacked.split(|&byte| byte == 0);
            let mut files = std::iter::from_fn(|| Some((parts.next()?, parts.next()?)));
            files.find(|(name, _)| *name == path.as_bytes())?.1.to_vec()
        };
        Some((content_type, String::from_utf8(content).ok()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_page_is_the_one_in_the_tree() {
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("scripts/board/page");
        let (built_in, on_disk) = (Page::new(None), Page::new(Some(folder)));
        for target in ["/", "/main.js", "/icon.svg", "/style/base.css"] {
            assert!(
                built_in.file(target).is_some() && built_in.file(target) == on_disk.file(target),
                "{target}"
            );
        }
        for target in ["/../page/main.js", "//main.js", "/style", "main.js", "/missing.js"] {
            assert!(built_in.file(target).is_none() && on_disk.file(target).is_none(), "{target}");
        }
    }
}
