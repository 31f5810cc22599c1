// Pause and full screen, by button and by key.

import { byId } from "./dom.js";

export function connectToolbar(player) {
  const setPaused = (paused) => {
    player.paused = paused;
    byId("pause").textContent = paused ? "Play" : "Pause";
  };
  const togglePause = () => setPaused(!player.paused);
  const toggleFullScreen = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) byId("stage").requestFullscreen();
  };

  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
  byId("pause").onclick = togglePause;
  byId("full-screen").onclick = toggleFullScreen;
  byId("full-screen").hidden = !document.fullscreenEnabled;

  const actions = { " ": togglePause, f: toggleFullScreen };
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const pressesButton = event.key === " " && event.target.matches("button");
    if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  // A button that kept the focus after a pointer's click would keep Space too.
  addEventListener("click", (event) => {
    if (event.detail > 0) event.target.closest("button")?.blur();
  });
}
