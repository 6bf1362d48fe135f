//! The labels and routes in an app's source. No code is taken, so that a key in it cannot reach a model.

use std::collections::HashSet;
use std::path::Path;
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use ignore::{DirEntry, WalkBuilder};
use regex::Regex;
use rowcall_store::blocking;

use crate::Result;
use crate::error::ModelError;

const LONGEST_CLONE: Duration = Duration::from_secs(120);
const MOST_ENTRIES: usize = 20_000;
const FILE_BYTES: u64 = 256 << 10;
const MOST_FILES: usize = 60;
const LABELS_OF_A_FILE: usize = 25;
const PAGES: [&str; 18] = [
    "html", "htm", "vue", "svelte", "jsx", "tsx", "js", "ts", "jsp", "php", "erb", "twig", "hbs", "ftl", "cshtml",
    "razor", "tmpl", "jinja",
];
const TRANSLATIONS: [&str; 5] = ["locale", "locales", "i18n", "lang", "translations"];
const NOT_THE_APP: [&str; 7] = ["node_modules", "vendor", "dist", "build", "test", "tests", "__tests__"];

static IN_A_PAGE: LazyLock<Regex> = LazyLock::new(|| {
    let between_tags = r#"[\w"'/]>\s*([^<>{}=;\n]{2,40}?)\s*</"#;
    let named = r#"\b(?:label|placeholder|title|path)\s*[=:]\s*["']([^"'{}\n]{2,40})["']"#;
    Regex::new(&format!("{between_tags}|{named}")).expect("a fixed pattern")
});
static IN_A_TRANSLATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:[:=>]|msgstr)\s*["']([^"'{}\n]{2,40})["']"#).expect("a fixed pattern"));

/// A line for each file that has any. `place` is a folder or a git URL.
pub async fn labels(place: &str) -> Result<Vec<String>> {
    let unreadable = |cause: String| ModelError::Repository { cause };
    let copy = tempfile::tempdir().map_err(|cause| unreadable(cause.to_string()))?;
    let folder = match Path::new(place) {
        folder if folder.is_absolute() => {
            folder.read_dir().map(|_| folder).map_err(|cause| unreadable(cause.to_string()))?
        }
        _ => clone(place, copy.path()).await.map(|()| copy.path()).map_err(unreadable)?,
    };
    let folder = folder.to_owned();
    Ok(blocking(move || labels_under(&folder)).await)
}

/// Git's own complaint is not passed on, since it repeats the URL and any token in it.
async fn clone(url: &str, into: &Path) -> std::result::Result<(), String> {
    let mut git = rowcall_process::command("git");
    git.args(["clone", "--quiet", "--depth=1", "--", url]).arg(into);
    git.env("GIT_TERMINAL_PROMPT", "0").env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file");
    git.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    match tokio::time::timeout(LONGEST_CLONE, git.status()).await {
        Ok(Ok(status)) if status.success() => Ok(()),
        Ok(Ok(status)) => Err(format!("git clone: {status}")),
        Ok(Err(cause)) => Err(format!("git: {cause}")),
        Err(_) => Err(format!("git clone: > {} s", LONGEST_CLONE.as_secs())),
    }
}

/// Hidden files, links and what git ignores are passed over.
fn labels_under(folder: &Path) -> Vec<String> {
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).parents(false).max_filesize(Some(FILE_BYTES)).sort_by_file_name(Ord::cmp);
    walk.filter_entry(|entry| entry.depth() == 0 || !NOT_THE_APP.iter().any(|name| entry.file_name() == *name));
    let is_a_file = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_file());
    let mut listed = HashSet::new();
    let line = |entry: DirEntry| {
        let path = entry.path().strip_prefix(folder).ok()?;
        let pattern = match path.extension()?.to_str()? {
            _ if path.iter().any(|part| TRANSLATIONS.iter().any(|name| part == *name)) => &IN_A_TRANSLATION,
            ending if PAGES.contains(&ending) => &IN_A_PAGE,
            _ => return None,
        };
        let source = std::fs::read_to_string(entry.path()).ok()?;
        let found = pattern.captures_iter(&source).filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()));
        let labels: Vec<_> =
            found.filter(|text| is_a_label(text) && listed.insert(text.to_string())).take(LABELS_OF_A_FILE).collect();
        (!labels.is_empty()).then(|| format!("{}: {}", path.display(), labels.join(", ")))
    };
    walk.build().take(MOST_ENTRIES).flatten().filter(is_a_file).filter_map(line).take(MOST_FILES).collect()
}

/// Words, and no token or password.
fn is_a_label(text: &str) -> bool {
    let is_a_code = |word: &str| {
        word.is_ascii() && (word.len() > 20 || word.len() > 5 && word.contains(|letter: char| letter.is_ascii_digit()))
    };
    text.contains(char::is_alphabetic) && !text.split([' ', '/']).any(is_a_code)
}
