// A scene in wasm: the other side of `src/lib.rs`.

// Each has an instance of its own. So a failure, even to find memory, cannot harm the scene that
// is showing, and a large picture's memory goes when its scene does.
export class Scene {
  #wasm;

  // Throws the library's message if the file cannot be shown.
  constructor(module, link, file) {
    const wasm = (this.#wasm = new WebAssembly.Instance(module).exports);
    const text = new TextEncoder().encode(link);
    this.#bytes(wasm.text_buffer(text.length), text.length).set(text);
    if (file) this.#bytes(wasm.file_buffer(file.length), file.length).set(file);

    const length = wasm.open_scene();
    if (length > 0) {
      throw new Error(new TextDecoder().decode(this.#bytes(wasm.text_buffer(length), length)));
    }
    this.period = wasm.tick_period();
  }

  tick(number, { left = false, right = false } = {}) {
    this.#wasm.tick_scene(number, left, right);
  }

  // The image lies in wasm's memory, and is good until the next call.
  draw() {
    const [width, height] = [this.#wasm.frame_width(), this.#wasm.frame_height()];
    return new ImageData(this.#bytes(this.#wasm.draw_frame(), 4 * width * height), width, height);
  }

  // Any call may grow the memory and so empty older views. Addresses arrive signed.
  #bytes(address, length) {
    return new Uint8ClampedArray(this.#wasm.memory.buffer, address >>> 0, length);
  }
}
