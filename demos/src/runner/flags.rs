//! The flags that every demo takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, FromArgMatches, value_parser};
use rasterbob::Size;
use rasterbob_scenes::Choice;

use super::script::Script;
use super::{Demo, Setup};

const MAX_SIDE: u32 = 16_384;
const MAX_MEGAPIXELS: u64 = 64;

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

/// Reads a flag of the form `WxH`.
///
/// # Errors
/// If it has another form, is empty, or is past 16,384 pixels a side or 64 megapixels.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| {
        Some((width.trim().parse::<u128>().ok()?, height.trim().parse::<u128>().ok()?))
    });
    let (width, height) = sides.ok_or("expected a width and a height, such as 640x480")?;
    let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u32::MAX));
    check_size(Size::new(width, height))
}

pub(crate) fn check_size(size: Size) -> Result<Size, String> {
    if size.area() == 0 || size.width.max(size.height) > MAX_SIDE {
        return Err(format!("each side must be from 1 to {MAX_SIDE} pixels"));
    }
    if size.area() > MAX_MEGAPIXELS << 20 {
        return Err(format!("the limit is {MAX_MEGAPIXELS} megapixels"));
    }
    Ok(size)
}

/// Reads a flag that is a number.
///
/// # Errors
/// If it is not one, or is infinite.
pub fn parse_finite(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("expected a finite number, such as 0.5")
}
