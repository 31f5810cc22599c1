// The shell command that draws a selection natively.

export function commandFor(selection) {
  const { demo, picture } = selection;
  const isFlag = (name) => selection.applies(name) && !isPageOnly(demo, name);
  const words = selection.changes.filter(([name]) => isFlag(name)).flatMap(flagFor);
  if (picture) {
    const path = picture.nativeName.replace(/^-/, "./-");
    words.push(...demo.picture.flag.split(" ").map((word) => (word === "FILE" ? path : word)));
  }
  const program = demo.package ? ["-p", demo.package] : ["--bin", demo.name];
  // The `--` is there even with no flags, so that one can be added.
  return ["cargo", "run", "--release", ...program, "--", ...words].map(quote).join(" ");
}

export const isPageOnly = (demo, name) => demo.settings.some((setting) => setting.name === name && setting.pageOnly);

function flagFor([name, value]) {
  if (value === "true") return [`--${name}`];
  return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
}

const quote = (word) => (/^[\w.,/=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
