//! The demos, run as their users run them. The window tests need Xvfb, openbox, xdotool,
//! `ImageMagick` and a Vulkan driver, and so are ignored unless asked for.

mod desktop;
mod support;

mod anis;
mod faces;
mod flags;
mod game_files;
mod library;
mod saving;
mod sprite2d;
mod viewer;
mod vortex;
mod walker;
mod window;
