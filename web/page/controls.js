// A control for a setting: a row of buttons or, if it has many values, a slider.

import { element } from "./dom.js";

const MOST_BUTTONS = 4;

// Returns its element, and a function that makes it show a value.
export function controlFor(setting, choose) {
  const make = setting.options.length > MOST_BUTTONS ? slider : buttons;
  const { parts, show } = make(setting, choose);
  const legend = element("legend", {}, setting.label);
  return { field: element("fieldset", {}, legend, element("div", {}, ...parts)), show };
}

// Not radio buttons, which would take the walker's arrow keys.
function buttons({ options }, choose) {
  const parts = options.map(({ value, text }) =>
    element("button", { value, onclick: () => choose(value) }, text),
  );
  // For a value that only a link can give.
  const other = element("button", {});
  parts.push(other);
  const show = (value) => {
    other.hidden = options.some((option) => option.value === value);
    other.value = other.textContent = value;
    for (const button of parts) button.setAttribute("aria-pressed", button.value === value);
  };
  return { parts, show };
}

function slider({ label, options }, choose) {
  const input = element("input", { type: "range", max: options.length - 1 });
  input.setAttribute("aria-label", label);
  input.oninput = () => choose(options[input.valueAsNumber].value);
  const reading = element("span", { className: "reading" });
  const show = (value) => {
    // A link can give a value between two steps, or past the ends.
    const own = options.find((option) => option.value === value);
    const above = options.slice(1).find((option) => Number(option.value) >= Number(value));
    input.value = options.indexOf(own ?? above ?? options.at(-1));
    reading.textContent = own?.text ?? value;
    input.setAttribute("aria-valuetext", reading.textContent);
  };
  return { parts: [input, reading], show };
}
