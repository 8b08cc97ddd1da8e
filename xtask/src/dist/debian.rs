//! The `.deb`.

use std::path::Path;
use std::{env, fs};

use super::VERSION;
use super::layout::{Contents, Tree};
use crate::packages::{self, FOR_A_WINDOW, FOR_OPENGL, VULKAN_DRIVER, VULKAN_LOADER};
use crate::step::Step;
use crate::workspace::{self, about};

/// Makes it in `staging`, and gives its name.
pub fn build(contents: &Contents, staging: &Path) -> Result<String, String> {
    // dpkg-shlibdeps takes this for a source package's folder, and wants a control file in it.
    let source = Tree(staging.join("debian"));
    source.write("control", "")?;
    let tree = source.at("temblor");
    let inside = |line: &str| Step::new(line).in_folder(&tree.0).read();

    let maintainer = maintainer();
    contents.lay_out_prefix(&tree.at("usr"), "vendor-completions")?;
    tree.copy("usr/share/lintian/overrides/temblor", "packaging/debian/lintian-overrides")?;
    let date = Step::new("date --utc --rfc-email").read()?;
    let changes = format!(
        "temblor ({VERSION}) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- {maintainer}  {date}"
    );
    tree.write("usr/share/doc/temblor/changelog", changes)?;
    inside("gzip -9 --no-name usr/share/doc/temblor/changelog usr/share/man/man1/temblor.1")?;
    tree.write("DEBIAN/md5sums", inside("find usr -type f -exec md5sum {} +")?)?;

    let architecture = Step::new("dpkg --print-architecture").read()?;
    let size = inside("du --summarize --apparent-size --block-size=1K usr")?;
    let fields = [
        ("Version", VERSION),
        ("Architecture", architecture.trim()),
        ("Maintainer", &maintainer),
        ("Installed-Size", size.trim_end().trim_end_matches("\tusr")),
        ("Depends", &depends(staging)?),
        ("Recommends", &packages::names(&[FOR_OPENGL]).join(", ")),
    ];
    let fixed = workspace::root().join("packaging/debian/control");
    let mut control = fs::read_to_string(&fixed).map_err(about(&fixed))?;
    control.extend(fields.map(|(name, value)| format!("{name}: {value}\n")));
    tree.write("DEBIAN/control", control)?;
    tree.set_modes()?;

    let name = format!("temblor_{VERSION}_{}.deb", architecture.trim());
    Step::new("dpkg-deb --root-owner-group --build debian/temblor").arg(&name).in_folder(staging).run()?;
    Ok(name)
}

/// The libraries that are linked, those that are loaded later, and a driver.
fn depends(staging: &Path) -> Result<String, String> {
    let found = Step::new("dpkg-shlibdeps -O debian/temblor/usr/bin/temblor").in_folder(staging).read()?;
    let linked = found.trim().trim_start_matches("shlibs:Depends=");
    let loaded = packages::names(&[FOR_A_WINDOW, VULKAN_LOADER]).join(", ");
    Ok(format!("{linked}, {loaded}, {VULKAN_DRIVER} | vulkan-icd"))
}

/// Whoever builds the package, by the variables that Debian's own tools read. The project has no address.
fn maintainer() -> String {
    let given = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let name = given("DEBFULLNAME").unwrap_or_else(|| "Temblor contributors".to_owned());
    match given("DEBEMAIL") {
        Some(whole) if whole.contains('<') => whole,
        Some(address) => format!("{name} <{address}>"),
        None => name,
    }
}
