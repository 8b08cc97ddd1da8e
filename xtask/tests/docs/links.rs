//! The links between the Markdown files.

use std::fs;
use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::root;

fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// Those that GitHub gives the headings of `page`.
fn anchors(page: &str) -> Vec<String> {
    let (mut heading, mut plain, mut anchors) = (String::new(), Vec::new(), Vec::new());
    for event in events(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = heading.to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                let earlier = plain.iter().filter(|&own| *own == anchor).count();
                anchors.push(if earlier == 0 { anchor.clone() } else { format!("{anchor}-{earlier}") });
                plain.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}

/// The links and pictures in the Markdown files below `root` that lead nowhere in it, and how many were followed.
fn broken_links(root: &Path) -> (Vec<String>, usize) {
    let is_source = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !["target", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    let walk = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_source);
    // Compared by name, as a link in the wrong letter case works only on some systems.
    let paths: Vec<PathBuf> = walk.map(|entry| entry.unwrap().into_path()).collect();
    let (mut broken, mut count) = (Vec::new(), 0);
    for path in paths.iter().filter(|path| path.extension().is_some_and(|own| own == "md")) {
        for event in events(&fs::read_to_string(path).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            if dest_url.contains(':') {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { follow(path, file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|own| own == anchor);
            if !paths.contains(&target) || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {dest_url}", path.strip_prefix(root).unwrap().display()));
            }
            count += 1;
        }
    }
    (broken, count)
}

fn follow(page: &Path, link: &str) -> PathBuf {
    let mut path = page.with_file_name("");
    for part in Path::new(link).components() {
        if part == Component::ParentDir { _ = path.pop() } else { path.push(part) }
    }
    path
}

#[test]
fn every_link_in_the_repository_leads_somewhere() {
    let (broken, count) = broken_links(root());
    assert!(broken.is_empty() && count > 100, "of {count} links, these are broken: {broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let good = "[a](docs/b.md#the-r_scale-rule-1) [a](#top) [a](docs) [a](https://example.org/x) `[a](code)`";
    let bad = ["docs/B.md", "docs/b.md#top", "#end", "../a.md"];
    let links: String = bad.iter().map(|link| format!("| [a]({link}) |\n")).collect();
    fs::create_dir(folder.path().join("docs")).unwrap();
    fs::write(folder.path().join("a.md"), format!("# Top\n{good}\n\n| a |\n|---|\n{links}")).unwrap();
    fs::write(folder.path().join("docs/b.md"), "## The `r_scale` rule!\n[a](../a.md#top)\n".repeat(2))
        .unwrap();
    assert_eq!(broken_links(folder.path()), (bad.map(|link| format!("a.md: {link}")).into(), 9));
}
