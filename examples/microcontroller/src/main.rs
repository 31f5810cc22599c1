//! A 320x240 frame on a Cortex-M0 with 16 KiB of memory.
//!
//! Built for thumbv6m, it draws the frame in strips and sends them to the debugger as if to a
//! display. Built for a desktop, it draws the frame whole and prints the same bytes.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod firmware;
mod scene;

#[cfg(not(target_os = "none"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = vec![0; 320 * 240];
    let mut frame = rasterbob::ViewMut::from_pixels(&mut memory, (320, 240), 320)?;
    scene::draw(&mut frame, 42);
    Ok(std::io::Write::write_all(&mut std::io::stdout(), frame.bytes())?)
}
