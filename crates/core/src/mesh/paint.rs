//! Compositing a fragment list: as spans, or by gathering its pixels into a row and scattering them
//! back.

use super::fragments::Fragments;
use super::scatter::Scattered;
use crate::composite::{Blitter, Job, Span, Target};
use crate::simd::{CHUNK, Chunk, Marks, Scratch};

/// Spans that are shorter on average cost more to start than their pixels cost to move.
const MIN_SPAN: usize = 6;

impl Blitter<'_> {
    /// The source and any coverage have a pixel for each fragment. The list is not empty.
    pub(crate) fn paint_fragments(
        &self,
        fragments: &Fragments,
        [source, coverage]: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        if let runs @ [_, ..] = fragments.few_runs() {
            return target.paint_spans(self, runs, source, coverage);
        }
        let mut ends = Marks::NONE;
        let runs = fragments.mark_run_ends(&mut ends);
        if runs * MIN_SPAN > fragments.len() && !self.is_patterned() {
            return match target.format().bytes() {
                1 => self.paint_as_row::<1>(fragments, source, target),
                2 => self.paint_as_row::<2>(fragments, source, target),
                3 => self.paint_as_row::<3>(fragments, source, target),
                _ => self.paint_as_row::<4>(fragments, source, target),
            };
        }
        self.paint_as_spans(fragments, &ends, [source, coverage], target);
    }

    #[inline(never)]
    fn paint_as_spans(
        &self,
        fragments: &Fragments,
        ends: &Marks,
        [source, coverage]: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        let mut spans = Scratch::<Span, CHUNK>::new();
        fragments.for_each_span(ends, |span| spans.push(span));
        target.paint_spans(self, &spans, source, coverage);
    }

    /// Copies the target's pixels into a row, paints that, and puts them back.
    #[inline(never)]
    fn paint_as_row<const SIZE: usize>(
        &self,
        fragments: &Fragments,
        source: &[u8],
        target: &mut Target<'_>,
    ) {
        let (count, mut offsets) = (fragments.len(), Chunk::default());
        let block = target.corner();
        let mut pixels = Scattered::<SIZE>::new(fragments, block, &mut offsets);
        let (mut old, mut new): (Scratch<u8, { CHUNK * 4 }>, Scratch<u8, { CHUNK * 4 }>) =
            Default::default();
        if self.is_plain_copy() {
            // Even a copy goes through its kernel, which cleans the padding.
            self.paint(&mut Job::row(source, new.buffer(count * SIZE), count));
            return pixels.write(&new);
        }
        pixels.read(old.buffer(count * SIZE));
        new.buffer(count * SIZE).copy_from_slice(&old);
        self.paint(&mut Job::row(source, &mut new, count));

        let mut missed = Scratch::<u8, CHUNK>::new();
        pixels.exchange([&old, &new], |number| missed.push(number as u8));
        if !missed.is_empty() {
            self.paint_one_by_one(fragments, &missed, (source, old.buffer(CHUNK * 4)), target);
        }
    }

    /// Paints the fragments that overlap earlier ones of the same list.
    #[inline(never)]
    fn paint_one_by_one(
        &self,
        fragments: &Fragments,
        numbers: &[u8],
        (source, buffer): (&[u8], &mut [u8]),
        target: &mut Target<'_>,
    ) {
        const { assert!(CHUNK <= 256) };
        // A few at a time, as the stack is deep here.
        const FEW: usize = 32;
        let size = self.formats()[0].bytes();
        for numbers in numbers.chunks(FEW) {
            let mut spans = Scratch::<Span, FEW>::new();
            for (at, &number) in numbers.iter().enumerate() {
                spans.push(fragments.span(number.into(), 1));
                // Four bytes hold any pixel, and the next overwrites what is too much.
                buffer[at * size..][..4]
                    .copy_from_slice(&source[usize::from(number) * size..][..4]);
            }
            target.paint_spans(self, &spans, buffer, &[]);
        }
    }
}
