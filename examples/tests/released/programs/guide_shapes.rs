use rasterbob::{Blend, Color, Coverage8, Fill, Gradient, PremulBgra8888, Shape, Surface, Xrgb8888};

fn main() -> Result<(), rasterbob::Error> {
    let mut screen = Surface::<Xrgb8888>::new((320, 240))?;
    let mut button = Surface::<PremulBgra8888>::new((96, 32))?;
    let stops = [(0.0, Color::WHITE), (1.0, Color::BLUE)];
    let fill = Fill::from(Gradient::linear((0, 0), (0, 32), &stops)).border(1.5, Color::BLACK);
    button.fill_shape(Shape::rounded_rect((0, 0), (96, 32), 8.0), fill);

    // A blur needs memory, so it makes a picture. Keep that from frame to frame.
    let shadow = Surface::<Coverage8>::blurred(&button, 12)?;
    screen.fill_mask(&shadow, (20, 24), Color::BLACK.with_alpha(128));
    screen.blit(&button, (20, 20));

    let mut torch = Surface::<Coverage8>::new((64, 64))?;
    torch.fill_shape(Shape::circle((32, 32), 32.0), Color::WHITE);
    screen.blit(button.sprite().blend(Blend::Screen).masked(&torch, (30, 100)), (20, 110));
    Ok(())
}
