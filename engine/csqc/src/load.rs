//! Which file holds the program.

use bstr::ByteSlice;
use temblor_assets::Assets;
use temblor_progs::{LoadError, Program};

use crate::builtins::OFFER;
use crate::{CL_NOCSQC, Context};

const DRAW_HUD: &str = "CSQC_DrawHud";
/// The header checksums of FTE's and of DarkPlaces' CSQC, which draws the whole scene.
const FULL_CSQC: [u32; 2] = [22390, 52195];
/// The server's program, which may hold the client's too.
const MERGED: &str = "progs";

/// Why a file is not run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It would draw the whole scene.
    #[error("it is full CSQC, and Temblor runs only the simple kind, for HUDs")]
    FullCsqc,
    /// It has nothing to draw.
    #[error("it has no {DRAW_HUD}")]
    NoHud,
    /// It is no program.
    #[error(transparent)]
    Damaged(LoadError),
}

/// Reads the bytes of a `csprogs.dat`, and binds its builtins to those of [`OFFER`].
pub fn parse(file: &[u8]) -> Result<Program, Refusal> {
    let mut program = Program::parse(file).map_err(|fault| match fault {
        LoadError::Checksum(sum) if FULL_CSQC.contains(&sum) => Refusal::FullCsqc,
        fault => Refusal::Damaged(fault),
    })?;
    program.function(DRAW_HUD.as_bytes()).ok_or(Refusal::NoHud)?;
    OFFER.bind(&mut program);
    Ok(program)
}

/// The first program that draws a HUD.
pub fn find_program(context: &mut Context<'_>) -> Option<Program> {
    let variables = &context.console.variables;
    if variables.flag(&CL_NOCSQC) || variables.find_number("pr_checkextension") == Some(0.0) {
        return None;
    }
    // A server says which version it has, so that an old demo can find the one that it was made with.
    let hash = context.status.server_info.get(b"*csprogs".as_bstr()).and_then(|hash| parse_hash(hash));
    let version = hash.map(|hash| format!("csprogsvers/{hash:x}"));
    version.as_deref().into_iter().chain(["csprogs", MERGED]).find_map(|stem| {
        let ignore = |fault| context.console.print_line(format_args!("Ignoring {fault}"));
        read(stem, context.assets).map_err(ignore).ok()?
    })
}

fn parse_hash(text: &[u8]) -> Option<u32> {
    let text = text.to_str().ok()?;
    text.strip_prefix("0x").map_or(text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

fn read(stem: &str, assets: &Assets) -> Result<Option<Program>, String> {
    let name = format!("{stem}.dat");
    let Some(file) = assets.files.find(&name).map_err(|fault| fault.to_string())? else { return Ok(None) };
    // Most games end here, without their server's program being decoded a second time.
    if stem == MERGED && !file.bytes.contains_str(DRAW_HUD) {
        return Ok(None);
    }
    let mut program = match parse(&file.bytes) {
        Err(Refusal::NoHud) if stem == MERGED => return Ok(None),
        parsed => parsed.map_err(|refusal| format!("{name}: {refusal}"))?,
    };
    // Without lines that fit, a stack trace counts statements.
    if let Ok(Some(lines)) = assets.files.find(&format!("{stem}.lno")) {
        _ = program.attach_lines(&lines.bytes);
    }
    Ok(Some(program))
}
