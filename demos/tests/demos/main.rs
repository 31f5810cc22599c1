//! The demos, run as their users run them. The window tests need Xvfb, openbox, xdotool,
//! `ImageMagick` and a Vulkan driver, and so are ignored unless asked for.

mod support;

mod flags;
mod viewer;
