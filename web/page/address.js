// Keeping the address in step with the controls. Safari throws if it changes as often as a slider does.

const DELAY = 300;

let pending;

export function updateAddress(link) {
  clearTimeout(pending?.timer);
  pending = { link, before: location.hash, timer: setTimeout(flush, DELAY) };
}

function flush() {
  clearTimeout(pending?.timer);
  // If the visitor has moved on, this is another entry of the history.
  if (pending?.before === location.hash) history.replaceState(null, "", `#${pending.link}`);
  pending = undefined;
}

// Before a link is followed, so that Back returns to the latest settings.
addEventListener("click", (event) => event.target.closest("a") && flush());
