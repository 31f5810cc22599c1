//! pixman's drawing of a trial, and how far rasterbob's is from it.
//!
//! pixman knows only premultiplied colour. It premultiplies straight pixels itself, by drawing their
//! colour through their alpha. Dividing again is the one piece of arithmetic that is done here.

use rasterbob_core::Blend::{
    Add, Clear, DestinationAtop, DestinationIn, DestinationOut, Replace, SourceIn, SourceOut,
};
use rasterbob_core::PixelFormat::{
    Argb1555, Argb4444, Bgra8888, Coverage8, Indexed8, PremulBgra8888,
};
use rasterbob_core::{PixelFormat, Size};

use super::case::{Case, Trial, divides, is_straight};
use crate::libraries::pixman::{Buffer, Pixman};

/// For each pixel of `ours`, the most that a channel differs by, in steps of the target's format.
pub(super) fn distances(pixman: &Pixman, trial: &Trial, ours: &Buffer) -> Vec<u32> {
    let reference = Reference { pixman, trial };
    if !reference.keeps_straight_colors() {
        return blended_distances(&reference, ours);
    }
    let copied = differences(ours, &reference.converted(&trial.source, trial.case.target));
    let Some(mask) = &trial.mask else { return copied };
    let both = copied.into_iter().zip(blended_distances(&reference, ours));
    let choose = |(coverage, (copied, blended))| if coverage == 255 { copied } else { blended };
    mask.pixels().zip(both).map(choose).collect()
}

/// The same, for pixels that were premultiplied on their way.
fn blended_distances(reference: &Reference, ours: &Buffer) -> Vec<u32> {
    let (trial, target) = (reference.trial, reference.trial.case.target);
    if !is_straight(target) {
        return differences(ours, &reference.drawn_on(trial.target.clone()));
    }
    let after = reference.drawn_on(reference.premultiplied(&trial.target));
    // pixman's premultiplied bytes have lost the faint colours, so those are what is compared.
    if target != Argb1555 {
        let step = if target == Argb4444 { 17 } else { 1 };
        return differences(&reference.premultiplied(ours), &after)
            .iter()
            .map(|levels| levels.div_ceil(step))
            .collect();
    }
    let theirs = reference.converted(&divided(&after), target);
    let distance = |(our, their)| match [our, their].map(|one| ours.channels(one)) {
        // A clear pixel has no colour.
        [[.., 0], [.., alpha]] | [[.., alpha], [.., 0]] => alpha,
        [our, their] => difference(our, their),
    };
    ours.pixels().zip(theirs.pixels()).map(distance).collect()
}

struct Reference<'a> {
    pixman: &'a Pixman,
    trial: &'a Trial,
}

impl Reference<'_> {
    fn has_straight_source(&self) -> bool {
        self.trial.case.source.is_none_or(|format| is_straight(format) || format == Indexed8)
    }

    /// Whether fully covered pixels are only converted, so that it does not matter what alpha means.
    fn keeps_straight_colors(&self) -> bool {
        let Case { blend, target, .. } = self.trial.case;
        blend == Replace && self.has_straight_source() && is_straight(target)
    }

    /// The source as pixman is to read it.
    fn source(&self) -> Buffer {
        let (source, case) = (&self.trial.source, self.trial.case);
        if self.has_straight_source() {
            self.premultiplied(source)
        } else if case.source == Some(Coverage8) {
            // Its coverage is black, and rasterbob's white.
            self.through(&Buffer::from_fn(PremulBgra8888, Size::new(1, 1), || !0), source)
        } else {
            source.clone()
        }
    }

    fn drawn_on(&self, mut target: Buffer) -> Buffer {
        let (blend, source) = (self.trial.case.blend, self.source());
        // pixman weighs the source by the mask. rasterbob weighs the result, which comes to the
        // same wherever a clear source leaves the target.
        let differs = matches!(
            blend,
            Replace | Clear | SourceIn | SourceOut | DestinationIn | DestinationAtop
        );
        // Its floats would take five or six bits as fractions, where rasterbob widens them to bytes.
        let source = if divides(blend) { self.converted(&source, PremulBgra8888) } else { source };
        match &self.trial.mask {
            // As Cairo does it, at eight bits.
            Some(mask) if differs || divides(blend) => {
                let mut mixed = self.converted(&target, PremulBgra8888);
                let mut unmasked = mixed.clone();
                self.pixman.combine(blend, &source, None, &mut unmasked);
                self.pixman.combine(DestinationOut, mask, None, &mut mixed);
                self.pixman.combine(Add, &unmasked, Some(mask), &mut mixed);
                self.pixman.combine(Replace, &mixed, None, &mut target);
            }
            None if divides(blend) => {
                let mut mixed = self.converted(&target, PremulBgra8888);
                self.pixman.combine(blend, &source, None, &mut mixed);
                self.pixman.combine(Replace, &mixed, None, &mut target);
            }
            mask => self.pixman.combine(blend, &source, mask.as_ref(), &mut target),
        }
        target
    }

    /// At the target's size.
    fn converted(&self, pixels: &Buffer, format: PixelFormat) -> Buffer {
        let mut copy = Buffer::from_fn(format, self.trial.target.size(), || 0);
        self.pixman.combine(Replace, pixels, None, &mut copy);
        copy
    }

    fn premultiplied(&self, straight: &Buffer) -> Buffer {
        if straight.palette.is_some() {
            return self.premultiplied(&self.converted(straight, Bgra8888));
        }
        self.through(&straight.without_alpha(), straight)
    }

    fn through(&self, colors: &Buffer, mask: &Buffer) -> Buffer {
        let mut product = Buffer::from_fn(PremulBgra8888, mask.size(), || 0);
        self.pixman.combine(Replace, colors, Some(mask), &mut product);
        product
    }
}

/// Premultiplied `0xAARRGGBB` as straight, to the nearest.
fn divided(premultiplied: &Buffer) -> Buffer {
    let mut pixels = premultiplied.pixels();
    Buffer::from_fn(Bgra8888, premultiplied.size(), || {
        let [b, g, r, a] = premultiplied.channels(pixels.next().expect("the sizes are the same"));
        let divide = |channel: u32| ((channel * 255 + a / 2) / a.max(1)).min(255);
        a << 24 | divide(r) << 16 | divide(g) << 8 | divide(b)
    })
}

fn differences(a: &Buffer, b: &Buffer) -> Vec<u32> {
    a.pixels().zip(b.pixels()).map(|(x, y)| difference(a.channels(x), b.channels(y))).collect()
}

fn difference(a: [u32; 4], b: [u32; 4]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u32::max)
}
