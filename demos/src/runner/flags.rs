//! The flags that every demo takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, FromArgMatches, value_parser};
use rasterbob::Size;
use rasterbob_scenes::Choice;
use rasterbob_scenes::values::parse_size;

use super::script::Script;
use super::{Demo, Setup};

// A doc comment here would replace each demo's own description.
#[derive(Debug, Args)]
#[command(next_help_heading = "Options of every demo")]
pub(super) struct Common {
    /// Write a file instead of opening a window: the last frame as .png or .bmp, or every frame
    /// as .gif or .apng
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,

    /// Stop after N frames [default with --out: the length of --keys, or else 1 for a still and
    /// 120 for an animation]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    pub(super) frames: Option<u64>,

    /// Keys to hold, and for how many ticks, such as right:120,none:10,left+up:30
    #[arg(long, value_name = "KEY:TICKS,...")]
    pub(super) keys: Option<Script>,

    /// The frame's size, where the scene allows a choice
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<Size>,

    /// The same seed gives the same frames
    #[arg(long, value_name = "N", default_value_t = Setup::default().seed)]
    pub(super) seed: u64,

    /// Threads to draw on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(super) threads: Option<u16>,

    /// The window's starting zoom [default: to suit the screen]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    pub(super) scale: Option<u32>,
}

/// Reads a demo's own flags and the common ones from the arguments after the program's name.
pub(super) fn parse<D: Demo>(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<(D, Common), clap::Error> {
    let matches = Common::augment_args(D::command())
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .mut_args(|flag| {
            let takes_value = flag.get_action().takes_values();
            flag.allow_negative_numbers(takes_value)
        })
        .after_help("In the window: Esc quits, Space pauses, F11 is full screen, F12 saves a PNG.")
        .try_get_matches_from(arguments)?;
    Ok((D::from_arg_matches(&matches)?, Common::from_arg_matches(&matches)?))
}

/// Reads a flag that is one of a few names, and lists those in the help.
pub(crate) fn parse_choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = T::ALTERNATIVES.iter().map(|one| PossibleValue::new(one.name).help(one.help));
    PossibleValuesParser::new(names).map(|name| T::named(&name).expect("clap checks the name"))
}
