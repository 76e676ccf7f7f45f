// What the program asks of the browser: see ../browser_platform.cpp and ../page.cpp.

const LINK_START = "#state=";
const IS_IN_FRAME = window.top !== window;

/** In a notebook's frame, the keyboard and the wheel are the notebook's until the page is clicked. */
function isInUse() {
  return !IS_IN_FRAME || document.hasFocus();
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function bytesOfBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; ++index) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The bytes in the address's fragment. Null if it has none, and empty if they are damaged. */
function linkedBytes() {
  if (!location.hash.startsWith(LINK_START)) return null;
  try {
    return bytesOfBase64(
      location.hash.slice(LINK_START.length).replaceAll("-", "+").replaceAll("_", "/"),
    );
  } catch {
    return new Uint8Array();
  }
}

/** @typedef {{isDone: boolean, value: unknown}} Pending a promise, as the program can poll it */

class Host {
  simplifiedType = new Typesetter(SIMPLIFIED_FONTS);
  traditionalType = new Typesetter(TRADITIONAL_FONTS);
  /** An exported page may name its own. */
  language = element("document").dataset.language || navigator.language;
  hasCommandKey = /Mac|iPhone|iPad/.test(navigator.userAgent);
  copier = new Copier();
  isHosted = location.protocol.startsWith("http");
  /** @type {Loop | undefined} set once the program runs */
  loop;

  /**
   * @param {Files} files
   * @param {StateStore} store
   * @param {HTMLElement} original a copy of the page, as it was loaded
   */
  constructor(files, store, original) {
    this.intake = new Intake(files);
    this.store = store;
    this.original = original;
  }

  /** The page's own text. Only an export needs it, and it takes long enough to delay the start. */
  get source() {
    return `<!DOCTYPE html>\n${this.original.outerHTML}`;
  }

  wake() {
    this.loop?.askForFrame();
  }

  keepState() {
    return this.store.keep();
  }

  /** @type {(width: number, height: number, scale: number) => BitmapPainter} */
  bitmapPainter = (width, height, scale) => new BitmapPainter(width, height, scale);
  /** @type {(width: number, height: number) => SvgPainter} */
  svgPainter = (width, height) => new SvgPainter(width, height);

  /**
   * @param {Promise<unknown>} promise
   * @returns {Pending}
   */
  #pending(promise) {
    /** @type {Pending} */
    const pending = { isDone: false, value: null };
    promise
      .catch(() => null)
      .then((value) => {
        Object.assign(pending, { isDone: true, value });
        this.loop?.askForWork();
      });
    return pending;
  }

  /**
   * Gives the path, or null after telling the user why there is none.
   * @param {string} name
   * @param {() => Promise<string>} take
   */
  async takeIn(name, take) {
    try {
      return await take();
    } catch {
      this.loop?.page.tellUnreadable(name);
      this.wake();
      return null;
    }
  }

  /** @param {boolean} isFolder */
  choose(isFolder) {
    const picked = pickFiles(isFolder);
    picked.catch(() => this.loop?.page.tellNoPicker());
    return this.#pending(
      picked.then((files) => {
        if (files.length === 0) return null;
        if (!isFolder) return this.takeIn(files[0].name, () => this.intake.takeFile(files[0]));
        // A tablet has no picker for folders, and gives the files alone.
        const name = files[0].webkitRelativePath.split("/")[0] || "model";
        const own = files.filter((file) => file.webkitRelativePath.split("/").length <= 2);
        return this.takeIn(name, () => this.intake.takeModel(name, own));
      }),
    );
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(
      new Blob([bytes.slice()], { type: "application/octet-stream" }),
    );
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * @param {string} name
   * @param {string} pages SVG from `SvgPainter`, in which all text is escaped
   */
  print(name, pages) {
    const paper = element("paper");
    paper.innerHTML = pages;
    const drawings = [...paper.querySelectorAll("svg")];
    /** @param {"width" | "height"} side */
    const largest = (side) =>
      Math.ceil(Math.max(...drawings.map((each) => each[side].baseVal.value))) + 1;
    const textContent = `@page { size: ${largest("width")}px ${largest("height")}px; margin: 0 }`;
    paper.append(Object.assign(document.createElement("style"), { textContent }));
    addEventListener("afterprint", () => paper.replaceChildren(), { once: true });
    // Not from within the program: the dialog blocks. The title names the file.
    setTimeout(() => {
      document.title = name;
      window.print();
      this.wake();
    }, 50);
  }

  /** @param {string} text */
  async copyText(text) {
    const worked = await this.copier.copyText(text).then(
      () => true,
      () => false,
    );
    this.loop?.page.finishCopy(worked);
    this.wake();
  }

  /** @param {Uint8Array} png */
  copyImage(png) {
    return this.#pending(this.copier.copyImage(png).then(() => true));
  }

  askForPaste() {
    const paste = async () => {
      const text = await navigator.clipboard.readText();
      this.loop?.send((page) => page.paste(text));
    };
    this.#pending(paste());
  }

  /** @param {boolean} isOn */
  setFullScreen(isOn) {
    // Where the browser refuses, presenting fills the page.
    const change = async () =>
      isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    this.#pending(change());
  }

  showNotices() {
    /** @type {HTMLDialogElement} */ (element("notices")).showModal();
  }

  /** @param {Uint8Array} bytes */
  linkTo(bytes) {
    const text = btoa(String.fromCharCode(...bytes))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "");
    return location.href.split("#")[0] + LINK_START + text;
  }
}
