// Joins the parts: links, controls and files change the selection, and the player shows it.

import { updateAddress } from "./address.js";
import { Arrows } from "./arrows.js";
import { Chooser } from "./chooser.js";
import { connectCopyButtons } from "./copying.js";
import { byId } from "./dom.js";
import { loadModule } from "./modules.js";
import { Panel } from "./panel.js";
import { onFile, readPicture } from "./pictures.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
import { Screen } from "./screen.js";
import { Selection } from "./selection.js";
import { connectToolbar } from "./toolbar.js";

const chooser = new Chooser(byId("chooser"));
const panel = new Panel(setValue);
const player = new Player(new Screen(byId("canvas")), new Arrows(byId("pad")), {
  report: (figures) => (byId("figures").textContent = figures),
  fail(error) {
    chooser.mark(undefined);
    say(describe(error, shown.picture?.name));
  },
});
// Each demo remembers the user's picture.
const pictures = new Map();
let module;
let shown;
let linksFollowed = 0;

function say(message) {
  byId("message").textContent = message;
  byId("notice").hidden = message === "";
}

function describe(error, culprit) {
  // A trap's own message is only "unreachable".
  const trapped = error instanceof WebAssembly.RuntimeError;
  const cause = trapped ? "it could not be shown, perhaps for lack of memory" : error.message;
  return culprit === undefined ? cause : `${culprit}: ${cause}`;
}

// If it cannot be shown, this throws and the page stays as it was.
function show(wanted, start = (scene) => player.play(scene)) {
  start(new Scene(module, wanted.fullLink, wanted.picture?.bytes));
  shown = wanted;
  chooser.mark(shown);
  panel.show(shown);
  const idle = shown.changes.map(([name]) => name).filter((name) => !shown.applies(name));
  say(idle.length === 0 ? "" : `Choose a picture for ${idle.join(" and ")} to apply.`);
}

// Returns whether it is now showing.
function change(wanted, start) {
  try {
    show(wanted, start);
    pictures.set(shown.demo, shown.picture);
    // While another demo loads, or if it could not, the address is that one's.
    if (Selection.fallbackFor(location.hash.slice(1)).demo === shown.demo) updateAddress(shown.shortLink);
    return true;
  } catch (error) {
    panel.show(shown);
    say(describe(error, wanted.picture?.name));
    return false;
  }
}

function setValue(name, value) {
  const wanted = shown.withValue(name, value);
  change(wanted, (scene) => player.takeOver(scene, wanted.demo.mostReplayed?.(wanted.values)));
}

function setPicture(picture) {
  // On a phone the stage has scrolled away by now.
  if (change(shown.withPicture(picture))) byId("stage").scrollIntoView({ block: "nearest" });
}

async function takeFile(file) {
  try {
    const picture = await readPicture(file);
    if (!shown?.demo.picture) throw new Error("choose a demo that takes a picture first");
    setPicture(picture);
  } catch (error) {
    say(describe(error, file.name));
  }
}

async function followLink() {
  const [link, turn] = [location.hash.slice(1), ++linksFollowed];
  const fallback = Selection.fallbackFor(link);
  byId("loading").hidden = false;
  const [{ value, reason }] = await Promise.allSettled([loadModule(fallback.demo.name)]);
  if (turn !== linksFollowed) return;
  byId("loading").hidden = true;
  if (reason) {
    chooser.mark(undefined);
    return say(reason.message);
  }
  module = value;
  showLink(link, fallback);
}

// Shows as much of it as can be, and says what is left out. The address stays as it was given.
function showLink(link, fallback) {
  const picture = pictures.get(fallback.demo);
  const attempts = [
    ...(picture ? [[picture.name, () => Selection.fromLink(link).withPicture(picture)]] : []),
    ["The link", () => Selection.fromLink(link)],
    [fallback.demo.name, () => fallback],
  ];
  let complaint;
  for (const [culprit, selection] of attempts) {
    try {
      show(selection());
      break;
    } catch (error) {
      complaint = describe(error, culprit);
    }
  }
  if (complaint) say(complaint);
}

connectToolbar(player);
connectCopyButtons();
onFile(byId("picker"), takeFile);
byId("choose").onclick = () => byId("picker").click();
byId("forget").onclick = () => setPicture(undefined);
byId("dismiss").onclick = () => say("");
byId("get").onclick = () => {
  byId("library").scrollIntoView();
  byId("library").focus();
};
// A link to where the page already is fires no `hashchange`, but is a way to try again.
byId("chooser").addEventListener("click", (event) => {
  if (!event.defaultPrevented && event.target.closest("a")?.hash === location.hash) followLink();
});
addEventListener("hashchange", followLink);
followLink();
