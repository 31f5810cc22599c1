//! Presenting through pixels: the frame is uploaded at its own size, and the GPU zooms it.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pixels::wgpu::{self, SurfaceError};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use rasterbob_core::{Rect, Size, ViewMut};
use winit::window::Window;

use super::{Backend, Fit, Paint, inner_size};
use crate::Error;

struct Gpu {
    pixels: Pixels<'static>,
    /// pixels' own scaler crops in a small window, and is a pixel out in one of odd size.
    zoom: wgpu::RenderPipeline,
    window: Arc<Window>,
    window_size: Size,
    /// Whether pixels' buffer holds the last frame.
    is_painted: bool,
    is_lost: Arc<AtomicBool>,
}

/// What counts as a GPU.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adapters {
    Hardware,
    /// Also one that the CPU emulates, such as llvmpipe.
    Any,
}

pub(super) fn open(window: &Arc<Window>, adapters: Adapters) -> Result<Box<dyn Backend>, Error> {
    without_panic(|| build(window, adapters))
}

/// wgpu panics on much that a driver may refuse.
fn without_panic<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(Error::present("the GPU failed")))
}

fn build(window: &Arc<Window>, adapters: Adapters) -> Result<Box<dyn Backend>, Error> {
    let size = inner_size(window);
    let size = Size::new(size.width.max(1), size.height.max(1));
    let surface = SurfaceTexture::new(size.width, size.height, Arc::clone(window));
    // The bytes of `Xrgb8888`. The surface is sRGB, so the texture must be for colours to survive.
    let pixels = PixelsBuilder::new(1, 1, surface)
        .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb)
        .build()
        .map_err(Error::present)?;
    let is_emulated = pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu;
    if is_emulated && adapters == Adapters::Hardware {
        return Err(Error::present("the only GPU is emulated"));
    }
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_lost);
    pixels.device().set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
    // The default is to panic, as when the window has gone. The next frame reports what matters.
    pixels.device().on_uncaptured_error(Arc::new(drop));
    Ok(Box::new(Gpu {
        zoom: zoom_pipeline(&pixels),
        pixels,
        window: Arc::clone(window),
        window_size: size,
        is_painted: false,
        is_lost,
    }))
}

impl Backend for Gpu {
    fn layout(&self, fit: Fit) -> Fit {
        fit.in_texture()
    }

    fn has_one_buffer(&self) -> bool {
        true
    }

    fn present(&mut self, fit: Fit, paint: Paint<'_>) -> Result<(), Error> {
        if self.is_lost.load(Ordering::Relaxed) {
            return Err(Error::present("the GPU was lost"));
        }
        let size = fit.in_texture().window();
        without_panic(|| self.resize(size, fit.window()).map_err(Error::present))?;
        let age = mem::replace(&mut self.is_painted, true).into();
        let texels = ViewMut::from_bytes(self.pixels.frame_mut(), size, size.width as usize * 4);
        // This runs the game's code, whose panic is not the GPU's.
        if paint(texels.map_err(Error::present)?, age).is_empty() {
            return Ok(());
        }
        without_panic(|| self.render(fit.area()))
    }
}

impl Gpu {
    fn render(&self, area: Rect) -> Result<(), Error> {
        let rendered = self.pixels.render_with(|encoder, target, _| {
            self.draw_texture(encoder, target, area);
            self.window.pre_present_notify();
            Ok(())
        });
        match rendered {
            // The window is hidden, or is being resized and will ask for another frame.
            Err(pixels::Error::Surface(SurfaceError::Timeout | SurfaceError::Outdated)) => Ok(()),
            other => other.map_err(Error::present),
        }
    }

    fn resize(&mut self, texture: Size, window: Size) -> Result<(), pixels::TextureError> {
        if texture != Size::new(self.pixels.texture().width(), self.pixels.texture().height()) {
            self.is_painted = false;
            self.pixels.resize_buffer(texture.width, texture.height)?;
        }
        if window != self.window_size {
            self.pixels.resize_surface(window.width, window.height)?;
            self.window_size = window;
        }
        Ok(())
    }

    fn draw_texture(&self, encoder: &mut wgpu::CommandEncoder, to: &wgpu::TextureView, area: Rect) {
        let texture = self.pixels.texture().create_view(&Default::default());
        let bindings = self.pixels.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.zoom.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&texture),
            }],
        });
        let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: to,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        let (left, top) = (area.left() as f32, area.top() as f32);
        pass.set_viewport(left, top, area.width() as f32, area.height() as f32, 0.0, 1.0);
        pass.set_pipeline(&self.zoom);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn zoom_pipeline(pixels: &Pixels<'_>) -> wgpu::RenderPipeline {
    let module = &pixels.device().create_shader_module(wgpu::include_wgsl!("zoom.wgsl"));
    pixels.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(pixels.render_texture_format().into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview: None,
        cache: None,
    })
}
