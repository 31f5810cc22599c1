// What the page offers. A setting and its values are named as the demo's flags are.
// A link can give any other value or setting that the demo's module takes.

// A value of "" leaves the flag out, and "true" gives it alone.
const choice = (name, label, options, initial = options[0][0]) => ({
  name,
  label,
  initial,
  options: options.map(([value, text]) => ({ value, text })),
});

const bits = (...depths) => depths.map((depth) => [`${depth}`, `${depth}-bit`]);

function growingOrHeld(name, label, most) {
  const held = Array.from({ length: 20 * most }, (_, n) => (n + 1) / 20);
  return choice(name, label, [["", "growing"], ...held.map((at) => [`${at}`, at.toFixed(2)])]);
}

const onOrOff = (name, label) => choice(name, label, [["", "Off"], ["true", "On"]]);

// A scene with `mostReplayed` has a state that its ticks build up. After a change of setting they
// are run again, if there are no more than that.
export const DEMOS = [
  {
    name: "anis",
    glow: "#b0309a",
    title: "Scrolling in polar coordinates",
    about: "Each pixel looks up its texel in a table, and one 16-bit addition moves them all.",
    settings: [choice("shape", "Shape", [["anis", "Rings"], ["tunnel", "Tunnel"]])],
    picture: { flag: "--texture FILE", use: "It becomes the texture, at 256×256 and 256 colours." },
  },
  {
    name: "walker",
    glow: "#2a9d8f",
    title: "A bob on a painted floor",
    about:
      "The gnome finds the floor by scanning the landscape for one colour. " +
      "At 8 bits the water runs by cycling the palette.",
    walks: true,
    mostReplayed: () => Infinity,
    settings: [choice("depth", "Depth", bits(8, 16))],
    picture: {
      flag: "--landscapes FILE FILE FILE",
      use: "It becomes the landscape. Paint him a floor in #29e729 or index 116, or he falls through.",
    },
  },
  {
    name: "faces",
    glow: "#d2691e",
    title: "Bouncing sprites",
    about: "Colour-keyed sprites, drawn through a batch that skips what is hidden.",
    mostReplayed: ({ count }) => 1e7 / count,
    settings: [
      choice("count", "Sprites", [100, 1e3, 1e4, 1e5].map((n) => [`${n}`, n.toLocaleString("en")])),
      choice("depth", "Depth", bits(8, 16, 32), "16"),
    ],
    picture: { flag: "--sprite FILE", use: "It becomes the sprite, and is shrunk if it has no room to move." },
  },
  {
    name: "vortex",
    glow: "#7a3fd0",
    title: "A live scene, swirled",
    about: "Sprites and triangles go to a layer, which is warped over the backdrop in every frame.",
    settings: [
      growingOrHeld("radius", "Radius", 1),
      growingOrHeld("angle", "Angle", 2),
      choice("mesh", "Warp", [["", "Each pixel"], ["100", "100×100"], ["10", "10×10"]]),
    ],
    picture: { flag: "--picture FILE", use: "It is swirled, at its own size." },
  },
  {
    name: "sprite2d",
    glow: "#4a50d8",
    title: "Sprites and textured quads",
    about:
      "A mipmapped floor and solids that cut through each other, " +
      "under a batch of turning, tinted sprites.",
    settings: [
      choice("filter", "Filter", [["nearest", "Nearest"], ["linear", "Linear"]], "linear"),
      choice("via", "Drawn as", [["batch", "A sprite"], ["quad", "Two triangles"]]),
      choice("extent", "Size", [["", "Its own"], ["640x480", "The frame's"]]),
    ],
    picture: {
      flag: "--picture FILE",
      use: "It is drawn alone, as a sprite or a quad.",
      settings: ["via", "extent", "at"],
    },
  },
  {
    name: "viewer",
    glow: "#2a7ad0",
    title: "Any picture, colours cycling",
    about: "It plays a file's animation, or the colour-cycling ranges that are stored in it.",
    settings: [
      choice("depth", "Depth", [["", "Its own"], ...bits(8, 16, 32)]),
      onOrOff("dither", "Dither"),
    ],
    picture: { flag: "FILE", use: "It is shown with its animation and its palette." },
  },
  {
    name: "dashboard",
    glow: "#6c4cf1",
    title: "An interface, redrawn where it changes",
    about:
      "Paths, gradients, shadows, clips and TrueType text. A batch compares each frame with the last, " +
      "and redraws only the damage.",
    package: "rasterbob-dashboard",
    smooth: true,
    settings: [
      { ...onOrOff("damage", "Show the damage"), pageOnly: true },
      choice("depth", "Depth", bits(16, 32), "32"),
    ],
  },
];
