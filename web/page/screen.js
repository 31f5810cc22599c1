// The canvas: one of its pixels for each of the frame's, laid on whole pixels of the display.
// It fills the room in full screen, or if it has the class `smooth`, as what is not pixel art does.

export class Screen {
  #canvas;
  #context;
  #room;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
    this.#room = canvas.parentElement;
    new ResizeObserver(() => this.#fit()).observe(this.#room);
    new MutationObserver(() => this.#fit()).observe(canvas, { attributeFilter: ["class"] });
    this.#watchDensity();
  }

  show(image) {
    const { width, height } = image;
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#room.style.setProperty("--shape", `${width} / ${height}`);
      this.#fit();
    }
    this.#context.putImageData(image, 0, 0);
  }

  // Moving to another display changes the density, and perhaps no size.
  #watchDensity() {
    const changed = () => {
      this.#fit();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
    });
  }

  #fit() {
    const { width, height, style } = this.#canvas;
    if (width === 0) return;
    const [room, density] = [this.#room.getBoundingClientRect(), devicePixelRatio];
    const most = density * Math.min(room.width / width, room.height / height);
    const [isFull, isSmooth] = [Boolean(document.fullscreenElement), this.#canvas.classList.contains("smooth")];
    const zoom = isFull || isSmooth ? most : zoomFor(most, density);
    const place = (start, space, side) => {
      const dots = Math.max(Math.round(side * zoom), 1);
      const first = Math.round((start + space / 2) * density - dots / 2);
      return [`${first / density - start}px`, `${dots / density}px`];
    };
    [style.left, style.width] = place(room.left + scrollX, room.width, width);
    [style.top, style.height] = place(room.top + scrollY, room.height, height);
    // Sharp pixels of one dot or two would look ragged where the dots are large.
    const isRagged = density < 2 && zoom < 2 && zoom !== 1;
    style.imageRendering = zoom < 1 || isSmooth || isRagged ? "auto" : "pixelated";
  }
}

// The display's pixels for each of the frame's, if there is room for `most`. It is whole, so that
// all are one size, except where the frame must shrink, or would be a stamp on a dense display.
function zoomFor(most, density) {
  const leastWhole = density >= 2 ? 2 : 1;
  return most < leastWhole ? most : Math.floor(most);
}
