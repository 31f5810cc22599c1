//! Outliving the X server. When its connection breaks, Xlib ends the process from inside whichever
//! call noticed, unless both of its handlers are replaced. winit replaces neither.

#![expect(unsafe_code, reason = "no safe crate offers these functions of Xlib")]

use std::cell::OnceCell;
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type Display = *mut c_void;
type ErrorHandler = extern "C" fn(Display) -> c_int;
type ExitHandler = extern "C" fn(Display, *mut c_void);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>;
type SetExitHandler = unsafe extern "C" fn(Display, ExitHandler, *mut c_void);
type Pending = unsafe extern "C" fn(Display) -> c_int;

/// A process has one event loop, and so one connection.
static IS_LOST: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// That connection, on the event loop's thread.
    static WATCHED: OnceCell<&'static Connection> = const { OnceCell::new() };
}

struct Connection {
    display: Display,
    pending: Pending,
    _owners: (OwnedDisplayHandle, Library),
}

/// Makes winit's connection report its loss. It does nothing on other window systems, or before
/// libX11 1.7, which has no exit handler.
pub(crate) fn watch(owner: OwnedDisplayHandle) {
    if let Some(connection) = replace_handlers(owner) {
        // To close it as the thread ends would be one more call on a broken connection.
        WATCHED.with(|watched| _ = watched.set(Box::leak(connection.into())));
    }
}

/// Whether the server has gone. It does not wait for the server.
pub(crate) fn is_lost() -> bool {
    if let Some(connection) = WATCHED.with(|watched| watched.get().copied()) {
        // SAFETY: `_owners` keeps the display open and the library loaded. The call reads the
        // socket, which finds a break, and leaves the events queued for winit.
        unsafe { (connection.pending)(connection.display) };
    }
    IS_LOST.load(Ordering::Relaxed)
}

fn replace_handlers(owner: OwnedDisplayHandle) -> Option<Connection> {
    let RawDisplayHandle::Xlib(handle) = owner.display_handle().ok()?.as_raw() else {
        return None;
    };
    let display = handle.display?.as_ptr();
    // SAFETY: winit has loaded this library, so no initialiser runs. The types are those of
    // Xlib.h, `owner` keeps the display open, and the handlers use none of their arguments.
    unsafe {
        let xlib = Library::new("libX11.so.6").or_else(|_| Library::new("libX11.so")).ok()?;
        let set_error_handler = *xlib.get::<SetErrorHandler>(b"XSetIOErrorHandler").ok()?;
        let set_exit_handler = *xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler").ok()?;
        let pending = *xlib.get::<Pending>(b"XPending").ok()?;
        set_exit_handler(display, note_loss, ptr::null_mut());
        set_error_handler(carry_on);
        Some(Connection { display, pending, _owners: (owner, xlib) })
    }
}

/// Replaces the handler that prints and exits. Xlib then calls the display's own exit handler.
extern "C" fn carry_on(_: Display) -> c_int {
    0
}

extern "C" fn note_loss(_: Display, _: *mut c_void) {
    IS_LOST.store(true, Ordering::Relaxed);
}
