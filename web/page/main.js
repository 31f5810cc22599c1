// Joins the parts: links, controls and files change the selection, and the player shows it.

import { Arrows } from "./arrows.js";
import { Chooser } from "./chooser.js";
import { byId } from "./dom.js";
import { Panel } from "./panel.js";
import { onFile, readPicture } from "./pictures.js";
import { Player } from "./player.js";
import { Scene, loadModule } from "./scene.js";
import { Screen } from "./screen.js";
import { Selection } from "./selection.js";
import { connectToolbar } from "./toolbar.js";

const chooser = new Chooser(byId("chooser"));
const panel = new Panel((name, value) => select(shown.withValue(name, value), player.lastTick));
const player = new Player(new Screen(byId("canvas")), new Arrows(byId("pad")), {
  report: (figures) => (byId("figures").textContent = figures),
  fail: (error) => complain(error, shown.picture?.name),
});
// Each demo remembers the user's picture.
const pictures = new Map();
let module;
let shown;

function say(message) {
  byId("message").textContent = message;
  byId("notice").hidden = message === "";
}

function complain(error, fileName) {
  // A trap's own message is only "unreachable".
  const trapped = error instanceof WebAssembly.RuntimeError;
  const cause = trapped ? "it could not be shown, perhaps for lack of memory" : error.message;
  say(fileName === undefined ? cause : `${fileName}: ${cause}`);
}

// If it cannot be shown, the page says why and stays as it was.
function select(wanted, tick = 0) {
  try {
    player.play(new Scene(module, wanted.fullLink, wanted.picture?.bytes), tick);
    shown = wanted;
    pictures.set(shown.demo, shown.picture);
    say("");
  } catch (error) {
    complain(error, wanted.picture?.name);
  }
  if (shown) {
    chooser.mark(shown.demo);
    panel.show(shown);
    updateAddress();
  }
}

// Safari throws if the address changes as often as a slider does.
let addressTimer;
function updateAddress() {
  clearTimeout(addressTimer);
  const before = location.hash;
  addressTimer = setTimeout(() => {
    if (location.hash === before) history.replaceState(null, "", `#${shown.shortLink}`);
  }, 300);
}

function followLink() {
  const linked = Selection.fromLink(location.hash.slice(1));
  select(linked.withPicture(pictures.get(linked.demo)));
}

function takeFile(file) {
  readPicture(file).then(
    (picture) => select(shown.withPicture(picture)),
    (error) => complain(error, file.name),
  );
}

function start(loaded) {
  module = loaded;
  connectToolbar(player);
  onFile(byId("picker"), takeFile);
  byId("choose").onclick = () => byId("picker").click();
  byId("forget").onclick = () => select(shown.withPicture(undefined));
  addEventListener("hashchange", followLink);
  followLink();
  chooser.drawStills(module);
}

byId("dismiss").onclick = () => say("");
byId("figures").textContent = "Loading…";
loadModule()
  .then(start)
  .catch((error) => {
    byId("figures").textContent = "";
    complain(error);
  });
