//! What winit leaves undone on Wayland: the app id, and saying why the connection broke.

#![expect(unsafe_code, reason = "no safe crate can ask about another's connection")]

use std::ffi::{c_int, c_void};
use std::io;

use libloading::Library;
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowAttributes;

use crate::{Error, Window};

/// Names the window's program. X11 takes the name as its class, and has the same default.
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))))]
pub(crate) fn with_app_id(attributes: WindowAttributes, settings: &Window) -> WindowAttributes {
    use winit::platform::wayland::WindowAttributesExtWayland;

    let program = || {
        let path = std::path::PathBuf::from(std::env::args_os().next()?);
        Some(path.file_name()?.to_string_lossy().into_owned())
    };
    let id = settings.app_id.clone().or_else(program).unwrap_or_else(|| settings.title.clone());
    attributes.with_name(&id, &id)
}

/// Other systems know a program by its file.
#[cfg(not(all(
    unix,
    not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))
)))]
pub(crate) fn with_app_id(attributes: WindowAttributes, settings: &Window) -> WindowAttributes {
    _ = &settings.app_id;
    attributes
}

/// Why the connection to the compositor has failed, if there is one and it has. winit gives only an
/// exit code, and a presenter may notice first and blame itself.
pub(crate) fn failure(owner: &OwnedDisplayHandle) -> Option<Error> {
    type Call = unsafe extern "C" fn(*mut c_void) -> c_int;

    let RawDisplayHandle::Wayland(handle) = owner.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: winit has loaded this library, so no initialiser runs. The types are those of
    // wayland-client-core.h, and `owner` keeps the display open.
    let cause = unsafe {
        let library = Library::new("libwayland-client.so.0").ok()?;
        let call = |name: &[u8]| Some(library.get::<Call>(name).ok()?(handle.display.as_ptr()));
        match call(b"wl_display_get_error")? {
            // A write to a closed socket is not remembered as an error, so it is tried again.
            0 => (call(b"wl_display_flush")? < 0).then(io::Error::last_os_error)?,
            code => io::Error::from_raw_os_error(code),
        }
    };
    Some(match cause.kind() {
        io::ErrorKind::WouldBlock => return None,
        io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset => {
            Error::window("the Wayland compositor has gone away")
        }
        _ => Error::window(format!("the connection to the Wayland compositor failed: {cause}")),
    })
}
