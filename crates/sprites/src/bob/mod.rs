//! Animated things that move.

mod anchor;
mod motion;
mod placement;

pub use anchor::{Anchor, HitBox};
pub use motion::Contact;
use rasterbob_core::{Angle, Canvas, Flip, Sprite, Vec2};

use crate::{Playhead, SpriteSheet, Store};

/// An animated sprite with a place and a speed: a "blitter object".
///
/// It holds no pixels and borrows nothing. Its methods take the [`SpriteSheet`], so any number of bobs
/// share one, and a copy is a new bob. Keep hit points and the like beside it, in your own struct.
///
/// ```
/// # use rasterbob_core::*;
/// # use rasterbob_sprites::{Bob, Cut, Sheet};
/// const ART: View<Indexed8> = View::constant(&[7], 1);
/// const BALL: Sheet<Index> = Sheet::constant(&[(ART.sprite(), Cut::Whole)], &[]);
/// let mut memory = [0; 4];
/// let mut screen = ViewMut::<Indexed8>::from_pixels(&mut memory, (4, 1), 4)?;
///
/// let mut ball = Bob::new((2.0, 0.0));
/// ball.velocity.x = 1.5;
/// ball.tick(&BALL);
/// ball.bounce(&BALL, screen.visible());
/// ball.draw(&mut screen, &BALL);
/// assert_eq!((memory, ball.velocity.x), ([0, 0, 0, 7], -1.5));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bob {
    /// Where its anchor is. It is drawn and it collides at the pixel that [`Vec2::snap`] gives.
    pub position: Vec2,
    /// Pixels a tick.
    pub velocity: Vec2,
    /// What it is playing.
    pub playhead: Playhead,
    /// Whether it is alive, dying or dead.
    pub life: Life,
    /// Whether it is drawn. A hidden bob still moves and collides.
    pub visible: bool,
    /// The point of its frames that sits on its position.
    pub anchor: Anchor,
    /// How it is mirrored.
    pub flip: Flip,
    /// How many times wider and taller than its frames it is, about its anchor.
    pub scale: Vec2,
    /// How far it is rotated about its anchor. To spin on the spot, it needs [`Anchor::Center`].
    pub angle: Angle,
    /// The part of it that collides.
    pub hit_box: HitBox,
}

/// How much of the game a [`Bob`] takes part in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Life {
    /// It moves, is drawn and collides.
    #[default]
    Alive,
    /// It moves and is drawn, but touches nothing. A tick makes it dead once its playhead
    /// [is done](Playhead::is_done), so give it a sequence that plays [once](crate::Sequence::once).
    Dying,
    /// It does nothing.
    Dead,
}

impl Bob {
    /// A bob at rest, alive and visible, that plays its sheet's first sequence.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            velocity: Vec2::ZERO,
            playhead: Playhead::default(),
            life: Life::Alive,
            visible: true,
            anchor: Anchor::Pivot,
            flip: Flip::None,
            scale: Vec2::new(1.0, 1.0),
            angle: Angle::ZERO,
            hit_box: HitBox::Frame,
        }
    }

    /// The same bob with another [`playhead`](Self::playhead).
    #[must_use]
    pub fn with_playhead(self, playhead: impl Into<Playhead>) -> Self {
        Self { playhead: playhead.into(), ..self }
    }

    /// The same bob with another [`hit_box`](Self::hit_box).
    #[must_use]
    pub fn with_hit_box(self, hit_box: HitBox) -> Self {
        Self { hit_box, ..self }
    }

    /// Draws it, unless it is hidden or dead.
    pub fn draw<'a, S: Store>(
        &self,
        target: &mut impl Canvas<'a, S::Ink>,
        sheet: &'a SpriteSheet<S>,
    ) {
        match self.sprite(sheet) {
            Some(sprite) if self.is_untransformed() => {
                target.blit(sprite, self.bounds(sheet).origin())
            }
            Some(sprite) => target.draw(sprite, self.transform(sheet)),
            None => {}
        }
    }

    /// The frame that it shows, flipped as it is, unless it is hidden or dead.
    ///
    /// With [`transform`](Self::transform), this draws a bob with another palette, tint or blend:
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, Cut, OwnedSheet};
    /// # let sheet = OwnedSheet::new(Surface::<Indexed8>::new((8, 8))?, Cut::Whole)?;
    /// # let (ghost, night, mut screen) = (Bob::default(), Palette::default(), Surface::<Rgb565>::new((8, 8))?);
    /// if let Some(sprite) = ghost.sprite(&sheet) {
    ///     screen.draw(sprite.with_palette(&night).opacity(128), ghost.transform(&sheet));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sprite<'a, S: Store>(&self, sheet: &'a SpriteSheet<S>) -> Option<Sprite<'a, S::Ink>> {
        let frame = sheet.frame(self.playhead.frame(sheet))?;
        (self.visible && self.life != Life::Dead).then_some(frame.flip(self.flip))
    }
}

impl Default for Bob {
    /// A new bob at the origin.
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}
