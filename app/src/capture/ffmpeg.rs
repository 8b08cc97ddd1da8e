//! A capture as a video file, made by the `ffmpeg` on the PATH.
//!
//! It runs twice: to encode the pictures as they come, and to put the sound with them. Both work in a folder of
//! their own under names of ours, so that no name of the user's can be taken for an option, a pattern or a protocol,
//! and a failure leaves no half of a video.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use temblor_assets::AssetError;
use temblor_scene::Capture;
use tempfile::TempDir;

use super::Reel;
use crate::command_line::CaptureOptions;
use crate::error::{Error, Result};

const SOUND: &str = "sound.wav";
const MESSAGES: &str = "messages.txt";
/// What every player takes: even sides, and the colours of HD video, which are also named in the file.
const PLAYABLE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709";
/// Browsers show a GIF's frame for a tenth of a second if it asks for less than a fiftieth.
const MOST_GIF_RATE: f64 = 50.0;

pub struct Video {
    encoder: Child,
    /// Beside the output, so that the result can be moved there.
    workplace: TempDir,
    output: PathBuf,
    extension: String,
}

impl Video {
    pub fn start(options: &CaptureOptions) -> Result<Self> {
        let (output, [width, height]) = (&options.output, options.size);
        let extension = output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        // ffmpeg chooses the codec by the extension. Its own choice of quality smears a game's textures.
        let encoding = match extension.as_str() {
            "mp4" | "m4v" | "mov" | "mkv" => format!("{PLAYABLE} -crf 18"),
            "webm" => format!("{PLAYABLE} -crf 24 -b:v 0"),
            "avi" => "-q:v 2".into(),
            "gif" => format!("-r {}", options.fps.min(MOST_GIF_RATE)),
            _ => {
                return Err(Error::refused(format!(
                    "{}: expected a folder, or a name that ends in .mp4, .m4v, .mov, .mkv, .webm, .avi or .gif",
                    output.display()
                )));
            }
        };
        let folder = std::path::absolute(output).map_err(AssetError::io(output))?.with_file_name("");
        let workplace =
            fs::create_dir_all(&folder).and_then(|()| TempDir::with_prefix_in(".temblor-", &folder));
        let workplace = workplace.map_err(AssetError::io(output))?;
        let input = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {} -i -", options.fps);
        let encoder = ffmpeg(workplace.path(), &format!("{input} {encoding} pictures.{extension}"))?;
        Ok(Self { encoder, workplace, output: output.clone(), extension })
    }

    /// Ends ffmpeg's input, and waits for it.
    fn wait(&mut self) -> Result {
        let status = self.encoder.wait().map_err(AssetError::io("ffmpeg"))?;
        if status.success() {
            return Ok(());
        }
        let messages = fs::read(self.workplace.path().join(MESSAGES)).unwrap_or_default();
        Err(Error::refused(format!(
            "ffmpeg failed ({status}): {}",
            String::from_utf8_lossy(&messages).trim()
        )))
    }
}

impl Reel for Video {
    fn sound_file(&self) -> PathBuf {
        self.workplace.path().join(SOUND)
    }

    fn add(&mut self, picture: Capture) -> Result {
        match self.encoder.stdin.as_mut().map(|input| input.write_all(&picture.rgba)) {
            // Its own words say more than a broken pipe does.
            Some(Err(error)) => self.wait().and(Err(AssetError::io("ffmpeg")(error).into())),
            _ => Ok(()),
        }
    }

    fn finish(mut self: Box<Self>) -> Result {
        self.wait()?;
        let extension = self.extension.clone();
        let start_first =
            if matches!(&*extension, "mp4" | "m4v" | "mov") { "-movflags +faststart" } else { "" };
        let words =
            format!("-i pictures.{extension} -i {SOUND} -c:v copy -b:a 192k {start_first} whole.{extension}");
        self.encoder = ffmpeg(self.workplace.path(), &words)?;
        self.wait()?;
        let whole = self.workplace.path().join(format!("whole.{extension}"));
        Ok(fs::rename(whole, &self.output).map_err(AssetError::io(&self.output))?)
    }
}

impl Drop for Video {
    /// It must not outlive its folder.
    fn drop(&mut self) {
        let _ = self.encoder.kill().and_then(|()| self.encoder.wait());
    }
}

fn ffmpeg(folder: &Path, words: &str) -> Result<Child> {
    let messages = fs::File::create(folder.join(MESSAGES)).map_err(AssetError::io(folder))?;
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostats", "-loglevel", "error"]).args(words.split_whitespace());
    let started =
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(messages).spawn();
    started.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::refused(
            "ffmpeg is not on the PATH. Install it, or give -o a folder for PNG files and a WAV file",
        ),
        _ => AssetError::io("ffmpeg")(error).into(),
    })
}
