// Copies to the clipboard. A browser allows that only during a click, and says later whether it worked.

class Copier {
  /** @type {{type: string, give: (blob: Blob) => void, written: Promise<void>} | null} */
  #announced = null;

  /**
   * Call it during the click, for what is still being made.
   * @param {boolean} isImage
   */
  announce(isImage) {
    const type = isImage ? "image/png" : "text/plain";
    /** @type {(blob: Blob) => void} */
    let give = () => {};
    /** @type {Promise<Blob>} */
    const contents = new Promise((resolve) => {
      give = resolve;
    });
    const write = async () => navigator.clipboard.write([new ClipboardItem({ [type]: contents })]);
    this.#announced = { type, give, written: write() };
    this.#announced.written.catch(() => {}); // Whoever gives the contents is told.
  }

  /** @param {Blob} blob of the type that was announced */
  async #give(blob) {
    const announced = this.#announced;
    this.#announced = null;
    if (announced?.type !== blob.type) throw new Error("No such copy was announced");
    announced.give(blob);
    await announced.written;
  }

  /** @param {Uint8Array} png */
  copyImage(png) {
    return this.#give(new Blob([png.slice()], { type: "image/png" }));
  }

  /** @param {string} text */
  async copyText(text) {
    // The old command works without HTTPS and in a notebook's frame, but not in Safari before 18.4.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const worked = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (this.#announced?.type === "text/plain") {
      const written = this.#give(new Blob([text], { type: "text/plain" }));
      await (worked ? written.catch(() => {}) : written);
    } else if (!worked) {
      await navigator.clipboard.writeText(text);
    }
  }
}
