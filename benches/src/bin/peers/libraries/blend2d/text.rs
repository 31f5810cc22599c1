//! Lines of text, which it shapes and fills anew each time. Its fonts are made beforehand.

use std::ffi::CString;
use std::path::Path;

use super::{Blend2d, Canvas, Handle, argb, drawing_on};
use crate::Contestant;
use crate::text::{Frames, INK, Line};

impl Blend2d {
    pub(super) fn text<'a>(
        &'a self,
        canvas: Canvas,
        file: &Path,
        frames: &'a Frames,
    ) -> Contestant<'a> {
        let name = CString::new(file.as_os_str().as_encoded_bytes()).expect("it has been opened");
        let mut sizes = Vec::from_iter(frames.iter().flatten().map(|line| line.size));
        sizes.dedup();
        // SAFETY: each object is made before it is used, and a font keeps its face.
        let fonts = unsafe {
            let face = Handle::new(|core| (self.blFontFaceInit)(core), self.blFontFaceDestroy);
            let status = (self.blFontFaceCreateFromFile)(face.get(), name.as_ptr(), 0);
            assert_eq!(status, 0, "Blend2D could not read the font");
            Vec::from_iter(sizes.into_iter().map(|size| {
                let font = Handle::new(|core| (self.blFontInit)(core), self.blFontDestroy);
                (self.blFontCreateFromFace)(font.get(), face.get(), size);
                (size, font)
            }))
        };
        let (context, fill) = (canvas.context, self.blContextFillUtf8TextDRgba32);
        drawing_on(canvas.target, "Blend2D", move |frame| {
            for Line { size, at, text } in &frames[frame as usize % frames.len()] {
                let (_, font) = fonts.iter().find(|font| font.0 == *size).expect("it was made");
                let at = [at.x.into(), at.y.into()];
                // SAFETY: the context and the font live, and the text has that length.
                unsafe {
                    fill(context.get(), &at, font.get(), text.as_ptr(), text.len(), argb(INK))
                };
            }
        })
    }
}
