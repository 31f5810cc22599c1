//! A borrowed canvas of either kind, and the dispatch between the two.

use core::fmt;
use core::marker::PhantomData;

#[cfg(feature = "alloc")]
use super::list::Recorder;
use crate::{AnyColor, BufferMut, Canvas, Color, Format, Raster, Rect, ViewMut};

/// A borrowed [`Canvas`], perhaps clipped or moved: a view, or a part of a recording.
#[must_use = "this makes a new canvas, and leaves the old one as it is"]
pub struct Scope<'s, 'a, F>(pub(super) Route<'s, 'a, F>);

pub(super) enum Route<'s, 'a, F> {
    View(ViewMut<'s, F>, PhantomData<&'s mut &'a ()>),
    #[cfg(feature = "alloc")]
    List(Recorder<'s, 'a>),
}

/// Runs the first expression on a view, or the second on a recorder.
macro_rules! route {
    ($canvas:expr, $view:ident => $direct:expr, $list:ident => $recorded:expr) => {
        match $canvas.scope().0 {
            #[allow(unused_mut, reason = "some operations take it by value")]
            super::scope::Route::View(mut $view, _) => $direct,
            #[cfg(feature = "alloc")]
            #[allow(unused_mut, reason = "some operations take it by value")]
            super::scope::Route::List(mut $list) => $recorded,
        }
    };
}
pub(super) use route;

impl<'s, F> From<ViewMut<'s, F>> for Scope<'s, '_, F> {
    #[inline(always)]
    fn from(view: ViewMut<'s, F>) -> Self {
        Self(Route::View(view, PhantomData))
    }
}

#[cfg(feature = "alloc")]
impl<'s, 'a, F> Scope<'s, 'a, F> {
    #[inline(always)]
    pub(super) fn of_list(recorder: Recorder<'s, 'a>) -> Self {
        Self(Route::List(recorder))
    }
}

impl<'s, 'a, F: Format<Ink = Color>> Scope<'s, 'a, F> {
    /// The same canvas, with its format as a value instead of a type, so that what draws on it is compiled once.
    pub fn into_any(self) -> Scope<'s, 'a, AnyColor> {
        match self.0 {
            Route::View(view, _) => view.into_any().into(),
            #[cfg(feature = "alloc")]
            Route::List(recorder) => Scope::of_list(recorder),
        }
    }
}

impl<F> fmt::Debug for Scope<'_, '_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").finish_non_exhaustive()
    }
}

impl<'a, F: Format> Canvas<'a, F::Ink> for Scope<'_, 'a, F> {
    type Format = F;

    #[inline(always)]
    fn scope(&mut self) -> Scope<'_, 'a, F> {
        match &mut self.0 {
            Route::View(view, _) => view.view_mut().into(),
            #[cfg(feature = "alloc")]
            Route::List(recorder) => Scope::of_list(recorder.reborrow()),
        }
    }

    #[inline(always)]
    fn visible(&self) -> Rect {
        match &self.0 {
            Route::View(view, _) => view.visible(),
            #[cfg(feature = "alloc")]
            Route::List(recorder) => recorder.visible(),
        }
    }
}

impl<'a, F: Format, B: BufferMut> Canvas<'a, F::Ink> for Raster<F, B> {
    type Format = F;

    #[inline(always)]
    fn scope(&mut self) -> Scope<'_, 'a, F> {
        self.view_mut().into()
    }

    #[inline(always)]
    fn visible(&self) -> Rect {
        self.layout.visible
    }
}
