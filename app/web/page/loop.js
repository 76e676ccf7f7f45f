// Gives the program its frames and its slices of time, and none while there is nothing to do.

/** Milliseconds. Events get their turn between slices. */
const SLICE = 8;
/** Milliseconds. A drag is not described, or read out, step by step. */
const REST_BEFORE_DESCRIBING = 200;
/** Milliseconds. A long job draws its progress all the time, and must not hold the description up. */
const LONGEST_WITHOUT_DESCRIBING = 1000;
/** Every WebGL 2 device can draw this much. */
const MOST_CANVAS_SIDE = 8192;

class Loop {
  /** For the benchmark: the frames so far, and the milliseconds that the last one took. */
  frameCount = 0;
  lastFrameMs = 0;
  isPointerHeld = false;

  #isFrameDue = false;
  #isWorkDue = false;
  #timer = 0;
  #restTimer = 0;
  /** @type {number | null} when the first frame came that has not been described */
  #changedAt = null;
  #focus = "";
  #channel = new MessageChannel();
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {Page} page
   * @param {HTMLCanvasElement} canvas
   * @param {TextInput} input
   */
  constructor(page, canvas, input) {
    this.page = page;
    this.canvas = canvas;
    this.input = input;
    this.mirror = new Mirror();
    this.mirror.listen(this);
    this.#channel.port1.onmessage = () => {
      this.#isWorkDue = false;
      if (page.work(SLICE)) this.askForWork();
    };
    this.#watchSize();
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would not restore it
      page.loseContext();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      page.restoreContext();
      this.askForFrame();
    });
  }

  /** The canvas's own pixels for each of the page's. */
  get density() {
    return this.canvas.width / Math.max(1, this.canvas.clientWidth);
  }

  #watchSize() {
    const observer = new ResizeObserver(([entry]) => {
      // Only the browser knows how it rounds to the device's pixels. Under emulation it is wrong.
      const [guess, exact] = [entry.contentBoxSize[0], entry.devicePixelContentBoxSize?.[0]];
      const sides = /** @type {const} */ (["inlineSize", "blockSize"]).map((side) => {
        const pixels = guess[side] * devicePixelRatio;
        return exact && Math.abs(exact[side] - pixels) < 2 ? exact[side] : pixels;
      });
      const shrink = Math.min(1, MOST_CANVAS_SIDE / Math.max(...sides));
      [this.canvas.width, this.canvas.height] = sides.map((side) =>
        Math.max(1, Math.round(side * shrink)),
      );
      this.#frame();
    });
    const observe = () => {
      observer.disconnect();
      observer.observe(this.canvas);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, {
        once: true,
      });
    };
    observe();
  }

  askForFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    const run = () => {
      this.#isFrameDue = false;
      this.#frame();
    };
    // A hidden tab gets no animation frames, but its exports must still finish.
    if (document.hidden) setTimeout(run, 50);
    else requestAnimationFrame(run);
  }

  askForWork() {
    if (this.#isWorkDue) return;
    this.#isWorkDue = true;
    this.#channel.port2.postMessage(null);
  }

  /**
   * Answers a click or a key at once. Only then may a page copy, pick a file or open a phone's keyboard.
   * @param {(page: Page) => void} push
   */
  send(push) {
    push(this.page);
    while (this.page.hasEvents()) this.#frame();
    this.page.startDialog();
  }

  /** @returns {Promise<void>} kept once the figure on screen is the document's */
  settled() {
    this.askForFrame();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {boolean} isDescribed whether the frame is only for the mirror's sake */
  #frame(isDescribed = false) {
    const start = performance.now();
    if (isDescribed) this.page.describeNextFrame();
    const rest = this.page.frame(this.canvas.width, this.canvas.height, this.density, start / 1000);
    const surroundings = this.page.surroundings();
    if (!isDescribed) {
      this.lastFrameMs = performance.now() - start;
      ++this.frameCount;
    }

    if (document.title !== surroundings.title) document.title = surroundings.title;
    if (document.documentElement.lang !== surroundings.language)
      document.documentElement.lang = surroundings.language;
    this.canvas.style.cursor = surroundings.cursor;
    this.input.follow(surroundings.editor, this.density);
    if (isDescribed) this.#tell(surroundings);
    else this.#describeLater(surroundings.focus !== this.#focus);
    if (surroundings.isSettled) for (const resolve of this.#waiting.splice(0)) resolve();

    clearTimeout(this.#timer);
    if (rest <= 0) this.askForFrame();
    else if (rest < 3600) this.#timer = setTimeout(() => this.askForFrame(), rest * 1000);
    this.askForWork();
  }

  /** @param {boolean} hasFocusMoved so that the keyboard need not wait for a rest */
  #describeLater(hasFocusMoved) {
    clearTimeout(this.#restTimer);
    this.#changedAt ??= performance.now();
    const isOverdue = performance.now() > this.#changedAt + LONGEST_WITHOUT_DESCRIBING;
    const delay = hasFocusMoved || (isOverdue && !this.isPointerHeld) ? 0 : REST_BEFORE_DESCRIBING;
    this.#restTimer = setTimeout(() => this.#frame(true), delay);
  }

  /** @param {Surroundings} surroundings */
  #tell({ focus, explanation }) {
    this.#changedAt = null;
    const whole = this.mirror.root.firstElementChild;
    this.mirror.show(JSON.parse(this.page.description()), this.density);
    const hasMoved = focus !== this.#focus || whole !== this.mirror.root.firstElementChild;
    const isLost = [document.body, null].includes(
      /** @type {HTMLElement} */ (document.activeElement),
    );
    const isElsewhere = this.input.isEditing || document.querySelector("dialog[open]");
    if ((hasMoved || isLost) && !isElsewhere && isInUse()) this.mirror.focus(focus);
    this.#focus = focus;
    const status = element("explanation");
    if (status.textContent !== explanation) status.textContent = explanation;
  }
}
