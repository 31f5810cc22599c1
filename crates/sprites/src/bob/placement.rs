//! A bob's transform, and the axis-aligned bounds of its frame and its hit box.

use rasterbob_core::{Angle, Flip, Point, Rect, Size, Transform, Vec2};

use super::{Anchor, Bob, HitBox, Life};
use crate::{SpriteSheet, Store};

/// A bob's present frame, as seen from its snapped position.
struct Pose {
    size: Size,
    /// In the flipped frame.
    anchor: Vec2,
    /// The top left corner, before any scaling or rotation.
    corner: Point,
}

impl Bob {
    /// The smallest rectangle that holds its frame as drawn.
    ///
    /// Unless the bob is scaled or rotated, the rectangle's origin is where its
    /// [`sprite`](Self::sprite) goes, in a blit, a batch or a test of two masks.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, Cut, OwnedSheet};
    /// let art = Surface::<Indexed8>::from_sprite(View::<Indexed8>::constant(&[1, 1, 1, 0], 2))?;
    /// let sheet = OwnedSheet::new(art, Cut::Whole)?.keyed(0);
    /// let masks: Vec<Mask> = sheet.frames().map(|frame| Mask::new(frame, 128)).collect();
    /// let mask = |bob: Bob| &masks[bob.playhead.frame(&sheet)];
    ///
    /// let (a, b) = (Bob::new((5.0, 5.0)), Bob::new((6.2, 5.9)));
    /// assert!(a.bounds(&sheet).overlaps(b.bounds(&sheet)));
    /// assert!(!mask(a).overlaps(mask(b), b.bounds(&sheet).origin() - a.bounds(&sheet).origin()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn bounds(&self, sheet: &SpriteSheet<impl Store>) -> Rect {
        self.local_bounds(sheet).translate(self.position.snap())
    }

    /// The smallest rectangle that holds its [`HitBox`]. It is empty unless the bob is alive.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, Cut, HitBox, OwnedSheet};
    /// # let sheet = OwnedSheet::new(Surface::<Indexed8>::new((16, 16))?, Cut::Whole)?;
    /// # let (level, coin) = (Surface::<Indexed8>::new((64, 64))?, Bob::new((13.0, 0.0)));
    /// # const LAVA: Index = 9;
    /// let mut hero = Bob::new((0.0, 0.0));
    /// hero.hit_box = HitBox::Centered(Size::new(10, 12));
    /// assert_eq!(hero.hit_rect(&sheet), Rect::new(3, 2, 10, 12));
    ///
    /// let collects = hero.hit_rect(&sheet).overlaps(coin.hit_rect(&sheet));
    /// let burns = level.scan(hero.hit_rect(&sheet), LAVA);
    /// # assert!(!collects && !burns);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn hit_rect(&self, sheet: &SpriteSheet<impl Store>) -> Rect {
        self.local_hit_rect(sheet).translate(self.position.snap())
    }

    /// The map from the pixels of its [`sprite`](Self::sprite) to the target's. With it,
    /// `Mask::transformed` gives exact collision for a scaled or rotated bob.
    pub fn transform(&self, sheet: &SpriteSheet<impl Store>) -> Transform {
        Transform::at(self.position.snap()) * self.local_transform(&self.pose(sheet))
    }

    /// Whether it is neither scaled nor rotated, and so needs no transform.
    #[inline]
    pub(super) fn is_untransformed(&self) -> bool {
        self.scale == Vec2::new(1.0, 1.0) && self.angle == Angle::ZERO
    }

    /// Its bounds, from its position.
    #[inline]
    pub(super) fn local_bounds(&self, sheet: &SpriteSheet<impl Store>) -> Rect {
        let pose = self.pose(sheet);
        self.place(&pose, pose.size.into())
    }

    /// Its hit rectangle, from its position.
    #[inline]
    pub(super) fn local_hit_rect(&self, sheet: &SpriteSheet<impl Store>) -> Rect {
        let pose = self.pose(sheet);
        let part = match self.hit_box {
            HitBox::Frame => pose.size.into(),
            HitBox::Centered(size) => centered(size, pose.size),
            HitBox::Part(part) => mirrored(part, pose.size, self.flip),
        };
        let collides = self.life == Life::Alive && !part.is_empty();
        if collides { self.place(&pose, part) } else { Rect::default() }
    }

    #[inline]
    fn pose(&self, sheet: &SpriteSheet<impl Store>) -> Pose {
        let region = sheet.store.region(self.playhead.frame(sheet)).unwrap_or_default();
        let size = region.rect.size();
        let far = Vec2::new(size.width as f32, size.height as f32);
        let flipped = |Vec2 { x, y }| {
            let x = if self.flip.is_horizontal() { far.x - x } else { x };
            Vec2::new(x, if self.flip.is_vertical() { far.y - y } else { y })
        };
        let anchor = match (self.anchor, region.pivot) {
            (Anchor::TopLeft, _) | (Anchor::Pivot, None) => {
                return Pose { size, anchor: Vec2::ZERO, corner: Point::ZERO };
            }
            (Anchor::Pivot, Some(pivot)) => flipped(pivot.into()),
            (Anchor::Center, _) => far * 0.5,
            (Anchor::At(point), _) => flipped(point),
        };
        Pose { size, anchor, corner: (-anchor).snap() }
    }

    fn local_transform(&self, pose: &Pose) -> Transform {
        let at_anchor = Transform::at(pose.corner) * Transform::at(pose.anchor);
        at_anchor.rotate(self.angle).scale(self.scale).pivot(pose.anchor)
    }

    #[inline(always)]
    fn place(&self, pose: &Pose, part: Rect) -> Rect {
        if self.is_untransformed() {
            part.translate(pose.corner)
        } else {
            self.place_transformed(pose, part)
        }
    }

    /// Out of line, so that an untransformed bob's rectangle stays in registers.
    #[inline(never)]
    fn place_transformed(&self, pose: &Pose, part: Rect) -> Rect {
        self.local_transform(pose).bounds(part)
    }
}

fn centered(size: Size, frame: Size) -> Rect {
    let start = |side: u32, length: u32| ((i64::from(length) - i64::from(side)) >> 1) as i32;
    let (left, top) = (start(size.width, frame.width), start(size.height, frame.height));
    Rect::new(left, top, size.width, size.height)
}

fn mirrored(part: Rect, frame: Size, flip: Flip) -> Rect {
    let opposite = |side: u32, edge: i32| (side as i32).saturating_sub(edge);
    let left = if flip.is_horizontal() { opposite(frame.width, part.right()) } else { part.left() };
    let top = if flip.is_vertical() { opposite(frame.height, part.bottom()) } else { part.top() };
    Rect::new(left, top, part.width(), part.height())
}
