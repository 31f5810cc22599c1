//! What the renderer leaves on a screen, and how much of it that touches.

use std::time::Duration;

use anyhow::Result;
use rasterbob::{PixelFormat, Rect, Surface};
use rasterbob_dashboard::{Dashboard, Readings, Renderer};

#[test]
fn redrawing_gives_the_bytes_of_drawing_at_once_at_any_size_and_depth() -> Result<()> {
    let mut renderer = Renderer::new()?;
    for (format, size) in [
        (PixelFormat::Xrgb8888, (1280, 720)),
        (PixelFormat::Rgb565, (803, 601)),
        (PixelFormat::Rgb565, (320, 100)),
        (PixelFormat::Xrgb8888, (1, 1)),
    ] {
        let mut screen = Surface::with_format(format, size)?;
        let (dashboard, mut expected) = (Dashboard::new(screen.size())?, screen.clone());
        // The notice fades in and out, and the list scrolls.
        for milliseconds in [0, 16, 1100, 1300, 1316, 1700, 8800, 9500, 86_400_000] {
            let readings = Readings::at(Duration::from_millis(milliseconds));
            renderer.redraw(&mut screen, &readings)?;
            dashboard.draw(&mut expected, &readings)?;
            assert!(screen == expected, "{format:?} {size:?} at {milliseconds} ms");
        }
    }
    Ok(())
}

#[test]
fn a_ticking_clock_damages_only_its_corner() -> Result<()> {
    let mut screen = Surface::with_format(PixelFormat::Xrgb8888, (1280, 720))?;
    let (mut renderer, mut readings) = (Renderer::new()?, Readings::at(Duration::from_secs(5)));
    renderer.redraw(&mut screen, &readings)?;
    readings.clock += 1;
    let damage = renderer.redraw(&mut screen, &readings)?;
    let corner = Rect::from_edges(1120, 0, 1280, 96);
    assert!(!damage.is_empty() && damage.iter().all(|&rect| rect.intersect(corner) == rect));
    Ok(())
}
