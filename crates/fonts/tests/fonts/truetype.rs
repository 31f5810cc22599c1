//! Writes small TrueType files, so that a test knows every coordinate in its font.

/// The font units in an em. Lines rise three quarters of that, and fall a quarter.
pub(crate) const EM: i16 = 1024;

/// A point, with y up, and whether it is on the curve.
pub(crate) type Point = (i16, i16, bool);

/// A character, its advance, and its one contour, if it has any points.
pub(crate) type Glyph = (char, i16, Vec<Point>);

pub(crate) fn rectangle([left, bottom, right, top]: [i16; 4]) -> Vec<Point> {
    vec![(left, bottom, true), (left, top, true), (right, top, true), (right, bottom, true)]
}

fn words(values: impl IntoIterator<Item = i16>) -> Vec<u8> {
    values.into_iter().flat_map(i16::to_be_bytes).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// The glyphs are numbered from 1, after a box for what is missing. The file is to start at `offset`.
pub(crate) fn truetype(glyphs: &[Glyph], kerning: &[([char; 2], i16)], offset: usize) -> Vec<u8> {
    let missing = ('\0', EM, rectangle([0, 0, EM, EM * 3 / 4]));
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0], Vec::new());
    for (_, advance, points) in [&missing].into_iter().chain(glyphs) {
        let [xs, ys] = [|it: &Point| it.0, |it: &Point| it.1]
            .map(|axis| Vec::from_iter(points.iter().map(axis)));
        let [left, bottom] = [&xs, &ys].map(|all| all.iter().copied().min().unwrap_or(0));
        let [right, top] = [&xs, &ys].map(|all| all.iter().copied().max().unwrap_or(0));
        if !points.is_empty() {
            glyf.extend(words([1, left, bottom, right, top, points.len() as i16 - 1, 0]));
            glyf.extend(points.iter().map(|point| u8::from(point.2)));
            for all in [xs, ys] {
                glyf.extend(words(
                    all.iter().zip([&0].into_iter().chain(&all)).map(|(to, from)| to - from),
                ));
            }
        }
        loca.push(glyf.len() as u32);
        hmtx.extend([*advance, left]);
    }
    let id = |character| glyphs.iter().position(|glyph| glyph.0 == character).unwrap() as i16 + 1;
    let mut groups =
        Vec::from_iter(glyphs.iter().map(|it| [it.0.into(), it.0.into(), id(it.0) as u32]));
    let mut pairs = Vec::from_iter(kerning.iter().map(|&([a, b], amount)| [id(a), id(b), amount]));
    groups.sort_unstable();
    pairs.sort_unstable();
    let (count, mapped, kerned) =
        (glyphs.len() as i16 + 1, groups.len() as u32, pairs.len() as i16);
    let cmap = longs(
        [1, 0x3_000a, 12, 12 << 16, 16 + 12 * mapped, 0, mapped].into_iter().chain(groups.concat()),
    );
    let head =
        [&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM][..], &[0; 12], &[0, 8, 2, 1, 0]].concat();
    let tables = [
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", words(head)),
        (b"hhea", words([&[1, 0, EM * 3 / 4, -EM / 4][..], &[0; 13], &[count]].concat())),
        (b"hmtx", words(hmtx)),
        (
            b"kern",
            words([vec![0, 1, 0, 14 + 6 * kerned, 1, kerned, 0, 0, 0], pairs.concat()].concat()),
        ),
        (b"loca", longs(loca)),
        (b"maxp", words([&[1, 0, count, 64, 1][..], &[0; 11]].concat())),
    ];
    let (mut file, mut data) = (words([1, 0, tables.len() as i16, 128, 3, 0]), Vec::new());
    let start = offset + 12 + 16 * tables.len();
    for (tag, mut table) in tables {
        let len = table.len();
        table.resize(len.next_multiple_of(4), 0);
        let sum = table
            .as_chunks()
            .0
            .iter()
            .fold(0, |sum: u32, &it| sum.wrapping_add(u32::from_be_bytes(it)));
        file.extend(longs([
            u32::from_be_bytes(*tag),
            sum,
            (start + data.len()) as u32,
            len as u32,
        ]));
        data.extend(table);
    }
    [file, data].concat()
}

/// A few glyphs with curves, slopes and overhangs, and some kerning.
pub(crate) fn curved() -> Vec<u8> {
    let blob = vec![(60, -20, false), (90, 600, false), (560, 540, false), (610, 0, false)];
    let hook = vec![
        (-170, -330, true),
        (140, -200, false),
        (130, 830, true),
        (420, 790, true),
        (250, -380, false),
    ];
    let glyphs = [
        (' ', 300, Vec::new()),
        ('o', 633, blob),
        ('j', 311, hook),
        ('A', 701, vec![(5, 0, true), (350, 740, true), (695, 0, true)]),
        ('א', 577, vec![(30, 0, true), (30, 500, true), (540, 310, false), (500, 0, true)]),
        ('\u{301}', 0, vec![(-400, 800, true), (-200, 1100, true), (-100, 1050, true)]),
        ('-', 400, rectangle([40, 250, 360, 340])),
    ];
    truetype(&glyphs, &[(['A', 'o'], -70), ([' ', 'A'], -45)], 0)
}
