//! Whole maps as Tiled's own rasterizer draws them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use rasterbob_core::{Color, PremulRgba8888, Rect, Rgba8888, Surface};
use rasterbob_maps::{Camera, Map, Object};

use crate::support::assert_twins;

const EXAMPLES: &str = "/usr/share/doc/tiled/examples";

type Picture = Surface<PremulRgba8888>;

/// The share of pixels that are more than 3 levels from Tiled's. It also checks that a part of the
/// map, drawn alone, is that part of the whole.
fn share_astray(path: &Path) -> f64 {
    let (map, out) = (Map::load(path).unwrap(), path.with_extension("tiled.png"));
    let is_mark = |object: &Object| object.visible && object.tile.is_none();
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    // It draws the editor's marks for objects that have no tile.
    for layer in map.layers.iter().filter(|layer| layer.objects.iter().any(is_mark)) {
        command.args(["--hide-layer", &layer.name]);
    }
    assert!(command.args([path, &out]).output().unwrap().status.success());
    let theirs = Picture::from_sprite(&rasterbob_io::load(out).unwrap()).unwrap();

    let mut map = map;
    map.layers.retain(|layer| !layer.objects.iter().any(is_mark));
    let camera = Camera::at(map.bounds().origin()).without_parallax();
    let [mut ours, mut part] = [(); 2].map(|()| Picture::new(map.bounds().size()).unwrap());
    let clip = Rect::new(ours.width() as i32 / 3, ours.height() as i32 / 2, 37, 23);
    map.draw(&mut ours, camera);
    map.draw(&mut part.clip_mut(clip), camera);
    assert!(part.crop(clip).rows().eq(ours.crop(clip).rows()), "{path:?}");

    assert_eq!(ours.size(), theirs.size(), "{path:?}");
    let pixels = ours.bytes().chunks(4).zip(theirs.bytes().chunks(4));
    let astray = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3));
    astray.count() as f64 / ours.size().area() as f64
}

/// Copies a folder, undoing the packager's compression, and lists its maps.
fn unpack(from: &Path, to: &Path, maps: &mut Vec<PathBuf>) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, mut to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            unpack(&from, &to, maps);
            continue;
        }
        let mut bytes = fs::read(&from).unwrap();
        if from.extension().is_some_and(|it| it == "gz") {
            let packed = std::mem::take(&mut bytes);
            flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
            to.set_extension("");
        }
        fs::write(&to, bytes).unwrap();
        maps.extend(Some(to).filter(|to| to.extension().is_some_and(|it| it == "tmx")));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tileds_examples_are_as_it_draws_them() {
    let (folder, mut maps, mut compared) = (tempfile::tempdir().unwrap(), Vec::new(), 0);
    unpack(EXAMPLES.as_ref(), folder.path(), &mut maps);
    for path in maps {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.starts_with("test_hexagonal") {
            assert!(Map::load(&path).unwrap_err().to_string().contains("rotated tile"));
            continue;
        }
        // Tiled's rasterizer cannot read templates.
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, text.replace(" template=", " visible=\"0\" x-template=")).unwrap();
        // Along the edges of turned objects, the two pick different texels.
        let allowed = if name.starts_with("sandbox") { 0.0002 } else { 0.0 };
        let share = share_astray(&path);
        assert!(share <= allowed, "{name}: {share}");
        compared += 1;
    }
    assert_eq!(compared, 20);
}

/// Has Tiled write a map or a tile set as JSON, beside it.
fn export(path: &Path, kind: &str, extension: &str, options: &[&str]) -> PathBuf {
    let (out, mut command) = (path.with_extension(extension), Command::new("tiled"));
    // It would otherwise read and write the user's settings.
    command.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", path.with_extension("home"));
    command.args(options).args([&format!("--export-{kind}"), "json"]).args([path, &out]);
    assert!(command.output().unwrap().status.success(), "{path:?}");
    out
}

#[test]
#[ignore = "needs Tiled"]
fn tileds_examples_are_the_same_once_it_has_exported_them_as_json() {
    let (folder, mut maps, mut compared) = (tempfile::tempdir().unwrap(), Vec::new(), [0; 2]);
    unpack(EXAMPLES.as_ref(), folder.path(), &mut maps);
    for path in maps.iter().filter(|path| !path.to_str().unwrap().contains("test_hexagonal")) {
        let (name, xml) = (path.to_str().unwrap(), Map::load(path).unwrap());
        // This names the tile sets and templates that are XML.
        assert_twins(&Map::load(export(path, "map", "tmj", &[])).unwrap(), &xml, name);
        let whole = export(path, "map", "json", &["--embed-tilesets", "--detach-templates"]);
        assert_twins(&Map::load(whole).unwrap(), &xml, name);
        compared[0] += 1;

        let text = fs::read_to_string(path).unwrap();
        let sets = Vec::from_iter(text.split('"').filter(|value| value.ends_with(".tsx")));
        // Templates name the XML, and would bring a second copy.
        if !sets.is_empty() && !text.contains(" template=") {
            sets.iter()
                .for_each(|set| _ = export(&path.with_file_name(set), "tileset", "tsj", &[]));
            fs::write(path, text.replace(".tsx\"", ".tsj\"")).unwrap();
            assert_twins(&Map::load(path).unwrap(), &xml, name);
            compared[1] += 1;
        }
    }
    assert_eq!(compared, [20, 3]);
}

fn random_map(rng: &mut Rng) -> String {
    let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
    let kind = pick(&["orthogonal", "orthogonal", "isometric", "staggered"]);
    let order = pick(&["right-down", "left-up", "left-down", "right-up"]);
    let (axis, index) = (pick(&["x", "y"]), pick(&["odd", "even"]));
    // Tiled 1.8 cuts parts off an infinite isometric map.
    let is_infinite = pick(&["", "", "1"]) == "1" && kind != "isometric";
    let looks = [
        "",
        r#"opacity="0.6""#,
        r##"tintcolor="#c08040""##,
        r#"offsetx="-5" offsety="3""#,
        r#"visible="0""#,
    ];
    let [group, first, second, image] = [(); 4].map(|()| pick(&looks));
    let (columns, rows) = if is_infinite { (16, 16) } else { (rng.u32(1..9), rng.u32(1..9)) };
    let mut data = || {
        let mut cell = |_| if rng.u8(..3) == 0 { 0 } else { rng.u32(1..=12) | rng.u32(..8) << 29 };
        let cells = Vec::from_iter((0..columns * rows).map(|at| cell(at).to_string())).join(",");
        let (x, y) = (16 * rng.i32(-1..2), 16 * rng.i32(-1..2));
        let chunk = format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{cells}</chunk>"#);
        format!(
            r#"width="{columns}" height="{rows}"><data encoding="csv">{}</data>"#,
            if is_infinite { chunk } else { cells }
        )
    };
    format!(
        r#"<map version="1.8" orientation="{kind}" renderorder="{order}" staggeraxis="{axis}" staggerindex="{index}"
  width="{columns}" height="{rows}" tilewidth="12" tileheight="8" infinite="{}">
<tileset firstgid="1" name="small" tilewidth="12" tileheight="8" margin="1" spacing="2"><image source="a.png" trans="ff00ff"/></tileset>
<tileset firstgid="10" name="tall" tilewidth="14" tileheight="30"><tileoffset x="-3" y="5"/><image source="a.png"/></tileset>
<imagelayer {image}><image source="a.png"/></imagelayer>
<layer {first} {}</layer><group {group}><layer {second} {}</layer></group></map>"#,
        u8::from(is_infinite),
        data(),
        data(),
    )
}

#[test]
#[ignore = "needs Tiled"]
fn random_maps_are_as_it_draws_them() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(1));
    let pixel = |_| {
        [Color::hex(rng.u32(..)), Color::MAGENTA, Color::TRANSPARENT]
            [rng.usize(..9).saturating_sub(6)]
    };
    rasterbob_io::save(
        folder.path().join("a.png"),
        &Surface::<Rgba8888>::from_fn((42, 30), pixel).unwrap(),
    )
    .unwrap();
    for _ in 0..60 {
        let (path, text) = (folder.path().join("a.tmx"), random_map(&mut rng));
        fs::write(&path, &text).unwrap();
        assert_eq!(share_astray(&path), 0.0, "{text}");
    }
}
