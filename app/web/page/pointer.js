// The mouse, the wheel, fingers, and files that are dropped.

/** As in core/charts/stream_grids.cpp: one notch of the wheel zooms by this factor. */
const ZOOM_A_NOTCH = 1.25;
const PIXELS_A_NOTCH = 100;
const NOWHERE = -1e4;

/** @param {Loop} loop */
function listenToPointers(loop) {
  const { canvas, page } = loop;
  /** @type {Map<number, PointerEvent>} the fingers that are down */
  const fingers = new Map();
  /** @type {number | null} the pointer that holds the program's one button */
  let holder = null;

  /** @param {{clientX: number, clientY: number, pointerType?: string}} at */
  const move = (at) =>
    page.move(at.clientX * loop.density, at.clientY * loop.density, at.pointerType === "touch");
  const twoFingers = () => {
    const [first, second] = fingers.values();
    const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    return {
      clientX: (first.clientX + second.clientX) / 2,
      clientY: (first.clientY + second.clientY) / 2,
      pointerType: "touch",
      spread,
    };
  };
  /** Lets go away from every control, which is no click. */
  const abandonPress = () => {
    if (holder === null) return;
    holder = null;
    loop.isPointerHeld = false;
    loop.send(() => {
      page.abandon();
      page.move(NOWHERE, NOWHERE, true);
      page.button(false, false);
    });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.pointerType === "touch") fingers.set(event.pointerId, event);
    if (fingers.size > 1) return abandonPress();
    holder = event.pointerId;
    loop.isPointerHeld = true;
    canvas.setPointerCapture(event.pointerId);
    window.focus();
    if (!loop.input.isEditing) loop.mirror.focus();
    loop.send(() => {
      move(event);
      page.button(true, event.shiftKey);
    });
  });
  // The program decides what has the focus.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());

  canvas.addEventListener("pointermove", (event) => {
    if (fingers.size > 1 && fingers.has(event.pointerId)) {
      // Two fingers are the wheel: apart zooms, and sideways scrolls.
      const before = twoFingers();
      fingers.set(event.pointerId, event);
      const now = twoFingers();
      move(now);
      page.wheel(
        (now.clientX - before.clientX) / (2 * PIXELS_A_NOTCH),
        Math.log((now.spread + 1) / (before.spread + 1)) / Math.log(ZOOM_A_NOTCH),
      );
    } else if (event.pointerType !== "touch" || holder === event.pointerId) {
      if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
      move(event);
    }
    loop.askForFrame();
  });

  canvas.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (holder !== event.pointerId) return;
    holder = null;
    loop.isPointerHeld = false;
    loop.send(() => {
      move(event);
      page.button(false, event.shiftKey);
    });
    // A phone opens its keyboard only when a finger lifts.
    if (loop.input.isEditing && event.pointerType === "touch") loop.input.field.focus();
  });
  canvas.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    abandonPress();
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "touch" || holder !== null) return;
    page.move(NOWHERE, NOWHERE, false);
    loop.askForFrame();
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!isInUse()) return;
      event.preventDefault();
      const notch = [PIXELS_A_NOTCH, 3, 1][event.deltaMode]; // pixels, lines or pages
      move(event);
      page.wheel(-event.deltaX / notch, -event.deltaY / notch);
      loop.askForFrame();
    },
    { passive: false },
  );
}

/**
 * @param {Loop} loop
 * @param {Host} host
 */
function listenToDrops(loop, host) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    const entry = event.dataTransfer?.items[0].webkitGetAsEntry();
    const path = await host.takeIn(files[0].name, async () => {
      if (entry?.isDirectory)
        return host.intake.takeModel(
          entry.name,
          await filesInFolder(/** @type {FileSystemDirectoryEntry} */ (entry)),
        );
      return files.some((file) => file.name === "config.json")
        ? host.intake.takeModel("model", files)
        : host.intake.takeFile(files[0]);
    });
    if (path) loop.send((page) => page.drop(path));
  });
}
