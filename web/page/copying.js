// The buttons that copy a line of code.

import { byId } from "./dom.js";

const CONFIRM_FOR = 1500;

export function connectCopyButtons() {
  for (const button of document.querySelectorAll("[data-copies]")) {
    const code = byId(button.dataset.copies);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        // A page that is served without HTTPS has no clipboard.
        getSelection().selectAllChildren(code);
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), CONFIRM_FOR);
    };
  }
}
