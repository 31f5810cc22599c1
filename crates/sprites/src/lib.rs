//! Sheets, animation, bobs, collision and tile maps for rasterbob.

#![no_std]
