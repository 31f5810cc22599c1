//! Holds each picture to what its constant's documentation says.

mod platformer;
mod textures;
mod walker;

use std::io::Cursor;

/// An indexed PNG, as stored.
struct Indexed {
    size: (usize, usize),
    indices: Vec<u8>,
    palette: Vec<[u8; 3]>,
    alphas: Vec<u8>,
}

impl Indexed {
    fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        assert_eq!(reader.output_color_type(), (png::ColorType::Indexed, png::BitDepth::Eight));
        let mut indices = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut indices).unwrap();
        let info = reader.info();
        Self {
            size: (info.width as usize, info.height as usize),
            indices,
            palette: info.palette.as_deref().unwrap().as_chunks().0.to_vec(),
            alphas: info.trns.as_deref().unwrap_or_default().to_vec(),
        }
    }

    fn at(&self, x: usize, y: usize) -> u8 {
        self.indices[y * self.size.0 + x]
    }

    fn cell(&self, (left, top): (usize, usize), (width, height): (usize, usize)) -> Vec<u8> {
        (0..width * height).map(|i| self.at(left + i % width, top + i / width)).collect()
    }
}

fn assert_all_differ(frames: &[Vec<u8>]) {
    for (number, frame) in frames.iter().enumerate() {
        assert!(!frames[..number].contains(frame), "frame {number} repeats an earlier one");
    }
}
