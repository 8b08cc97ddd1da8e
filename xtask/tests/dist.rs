//! `cargo xtask dist` on the debug build of the game, and what comes out of its packages.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");

/// What a shell line prints in `folder`; it must succeed.
#[track_caller]
fn shell(folder: &Path, line: &str) -> String {
    let game = Path::new(XTASK).with_file_name("temblor");
    assert!(game.exists(), "this test packs {}: run `cargo build` first", game.display());
    let mut command = Command::new("bash");
    command.args(["-euo", "pipefail", "-c", line]).current_dir(folder).env("XTASK", XTASK).env("GAME", game);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn both_packages_hold_a_working_game() {
    let folder = tempfile::Builder::new().prefix("pâck $ages ").tempdir().unwrap();
    let folder = folder.path();
    let variables = "DEBFULLNAME=Packager DEBEMAIL=packager@example.org DPKG_DEB_COMPRESSOR_TYPE=none";
    shell(folder, &format!(r#"umask 077; {variables} "$XTASK" dist --binary "$GAME" --out out"#));
    assert_eq!(shell(folder, "ls -A out").lines().count(), 2);

    shell(folder, "mkdir local; tar -xf out/*.tar.gz --strip-components=1 -C local");
    check_modes(&shell(folder, "tar -tvf out/*.tar.gz"), "0/0");
    check_prefix(&folder.join("local"), ["man/man1/temblor.1", "zsh/site-functions/_temblor"]);

    shell(folder, "dpkg-deb --raw-extract out/*.deb deb; cd deb; md5sum --check DEBIAN/md5sums");
    check_modes(&shell(folder, "dpkg-deb --contents out/*.deb"), "root/root");
    check_prefix(&folder.join("deb/usr"), ["man/man1/temblor.1.gz", "zsh/vendor-completions/_temblor"]);
    let depends = shell(folder, "dpkg-deb --field out/*.deb Depends");
    for needed in ["libc6 (>= ", "libasound2", "libxkbcommon-x11-0", "libwayland-client0", "| vulkan-icd"] {
        assert!(depends.contains(needed), "{depends}");
    }
    assert_eq!(shell(folder, "dpkg-deb --field out/*.deb Maintainer"), "Packager <packager@example.org>\n");
}

fn check_modes(listing: &str, owner: &str) {
    for line in listing.lines() {
        let mode = match line {
            _ if line.ends_with('/') => "drwxr-xr-x",
            _ if line.ends_with("bin/temblor") => "-rwxr-xr-x",
            _ => "-rw-r--r--",
        };
        assert!(line.starts_with(&format!("{mode} {owner} ")), "{line}");
    }
}

fn check_prefix(prefix: &Path, [manual, zsh]: [&str; 2]) {
    for (file, holds) in [
        (manual, ".TH"),
        (zsh, "#compdef temblor"),
        ("bash-completion/completions/temblor", "complete -F"),
        ("fish/vendor_completions.d/temblor.fish", "complete -c temblor"),
        ("doc/temblor/LICENSE", "GNU GENERAL PUBLIC LICENSE"),
        ("doc/temblor/docs/install.md", "Uninstalling"),
        ("doc/temblor/THIRD-PARTY.txt", "https://crates.io/crates/wgpu/"),
        ("doc/temblor/THIRD-PARTY.txt", "Mozilla Public License Version 2.0"),
    ] {
        assert!(shell(prefix, &format!("zcat --force share/{file}")).contains(holds), "{file}: {holds}");
    }
    assert_eq!(shell(prefix, "desktop-file-validate share/applications/temblor.desktop"), "");
    assert!(prefix.join("share/icons/hicolor/48x48/apps/temblor.png").exists());
    let types = shell(prefix, "update-mime-database -n share/mime; cat share/mime/globs2");
    assert!(types.contains("application/x-quake-map:*.bsp"), "{types}");

    shell(prefix, "mkdir empty; cd empty; env -i HOME=\"$PWD\" ../bin/temblor shot --size 160x90 -o a.png");
    let picture = fs::read(prefix.join("empty/a.png")).unwrap();
    assert!(picture.len() > 5000, "a picture of {} bytes is all but blank", picture.len());
}

#[test]
fn mistakes_are_named_and_earlier_packages_stay() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = format!("temblor-{}-linux-{}.tar.gz", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    fs::write(folder.path().join(&earlier), "earlier").unwrap();
    for (words, cause) in [
        ("--output x", "not --output"),
        ("--binary", "--binary needs a path"),
        ("--binary absent --out .", "absent: No such file"),
    ] {
        let message = shell(folder.path(), &format!(r#"! "$XTASK" dist {words} 2>&1"#));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join(earlier)).unwrap(), "earlier");
}
