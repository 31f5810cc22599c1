// Getting a user's file, by drop or picker. It never leaves the browser.

const MOST_MEGABYTES = 64;

// What a camera makes. Of these rasterbob reads only JPEG. The browser turns the others to PNG, and
// so too a JPEG that is too large to animate on one thread.
const JPEG = "image/jpeg";
const PHOTO_TYPES = [JPEG, "image/webp", "image/avif", "image/heic"];
const LONGEST_PHOTO_SIDE = 1280;

export function onFile(picker, take) {
  picker.addEventListener("change", () => {
    if (picker.files.length > 0) take(picker.files[0]);
    // Otherwise the same file could not be chosen again.
    picker.value = "";
  });

  const showTarget = (shown) => document.body.classList.toggle("dropping", shown);
  const accept = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  };
  // Both, or a drop just after the pointer enters another element is refused.
  addEventListener("dragenter", accept);
  addEventListener("dragover", accept);
  addEventListener("dragleave", (event) => showTarget(event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    if (event.dataTransfer.files.length > 0) take(event.dataTransfer.files[0]);
  });
}

// Gives its name and bytes. If the browser has `converted` it, those are of a PNG called `nativeName`.
export async function readPicture(file) {
  if (file.size > MOST_MEGABYTES << 20) {
    throw new Error(`the file is longer than this page's limit of ${MOST_MEGABYTES} MiB`);
  }
  // If the browser cannot read it either, the library has the last word.
  const converted = PHOTO_TYPES.includes(file.type) ? await photoAsPng(file).catch(() => undefined) : undefined;
  const nativeName = converted ? `${file.name.replace(/\.\w+$/, "")}-small.png` : file.name;
  return { name: file.name, nativeName, converted, bytes: new Uint8Array(await (converted ?? file).arrayBuffer()) };
}

// Gives nothing if the file will do as it is.
async function photoAsPng(file) {
  const photo = await createImageBitmap(file);
  const scale = Math.min(LONGEST_PHOTO_SIDE / Math.max(photo.width, photo.height), 1);
  if (scale === 1 && file.type === JPEG) return void photo.close();
  const [width, height] = [photo.width, photo.height].map((side) => Math.round(side * scale) || 1);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(photo, 0, 0, width, height);
  photo.close();
  return canvas.convertToBlob();
}
