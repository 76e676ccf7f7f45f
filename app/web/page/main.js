// Unpacks the program and its files, and starts it.

/**
 * Weights are packed with all bytes at even places first, since they compress better that way.
 * @param {Uint8Array} planes
 */
function interleaved(planes) {
  const bytes = new Uint8Array(planes.length);
  let next = 0;
  for (const first of [0, 1])
    for (let index = first; index < bytes.length; index += 2) bytes[index] = planes[next++];
  return bytes;
}

/** Returns each packed file's bytes, by its name. */
async function unpackFiles() {
  const parts = [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-file]")),
  ];
  const progress = /** @type {HTMLProgressElement} */ (document.querySelector("#start progress"));
  progress.max = parts.reduce((sum, part) => sum + part.textContent.length, 0) * 1.2;
  progress.value = 0;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (const part of parts) {
    // A Blob would take each file through another process.
    const packed = /** @type {ReadableStream} */ (
      new Response(bytesOfBase64(part.textContent)).body
    );
    const stream = packed.pipeThrough(new DecompressionStream("gzip"));
    const name = part.dataset.file ?? "";
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    files.set(name, name.endsWith(".safetensors") ? interleaved(bytes) : bytes);
    progress.value += part.textContent.length;
    part.remove();
  }
  return files;
}

/**
 * @param {string} id of the message
 * @param {unknown} cause
 */
function showFailure(id, cause) {
  const start = element("start");
  start.hidden = false;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (start.querySelectorAll("progress, p")))
    part.hidden = part.id !== id;
  for (const code of start.querySelectorAll("code")) code.textContent = String(cause);
}

/**
 * Dear ImGui reads OpenGL's state in each frame, only to put it back, and a browser answers some of
 * that only after the frame before has been drawn. The first answers do as well.
 * @param {WebGL2RenderingContext} context
 */
function spareStateQueries(context) {
  const ask = context.getParameter.bind(context);
  const answers = new Map();
  context.getParameter = (name) => {
    const answer = answers.get(name) ?? ask(name);
    if (typeof answer === "number" || ArrayBuffer.isView(answer)) answers.set(name, answer);
    return answer;
  };
}

/** @param {Loop} loop */
function keepWorkSafe(loop) {
  const keep = () => loop.page.keepNow();
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  addEventListener("beforeunload", (event) => {
    keep();
    if (loop.page.hasUnsavedWork()) event.preventDefault();
  });
  addEventListener("hashchange", () => location.reload());
}

/** Gives the running loop, once the first result is on screen. */
async function startPage() {
  const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  element("start").classList.toggle("traditional", /^zh-(hant|tw|hk|mo)/i.test(navigator.language));
  document.documentElement.classList.toggle("framed", IS_IN_FRAME);
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!context) {
    showFailure("no-webgl", "");
    throw new Error("No WebGL 2");
  }
  spareStateQueries(context);
  try {
    const files = await unpackFiles();
    const program = await startProgram({ wasmBinary: files.get("program") ?? new Uint8Array() });
    for (const [name, bytes] of files) {
      if (name.startsWith("font "))
        document.fonts.add(
          await new FontFace("permlens Inter", bytes, { weight: name.slice(5) }).load(),
        );
      if (!name.startsWith("/")) continue;
      program.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
      program.FS.writeFile(name, bytes, { canOwn: true });
    }

    const embedded = element("document").textContent;
    const store = new StateStore(program.FS, embedded + location.hash);
    store.load();
    const host = new Host(program.FS, store, original);
    const loop = new Loop(new program.Page(host, linkedBytes(), embedded), canvas, new TextInput());
    host.loop = loop;
    listenToKeys(loop);
    listenToPointers(loop);
    listenToDrops(loop, host);
    keepWorkSafe(loop);
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) loop.page.leaveFullScreen();
      loop.askForFrame();
    });
    window.permlens.internal = { page: loop.page, loop };
    await loop.settled();
    element("start").hidden = true;
    element("window").hidden = false;
    if (!IS_IN_FRAME) window.focus();
    return loop;
  } catch (error) {
    showFailure("failed", error);
    throw error;
  }
}

/** @param {(page: Page) => TextOrProblem} ask */
async function askWhenSettled(ask) {
  const loop = await started;
  await loop.settled();
  const answer = ask(loop.page);
  if ("problem" in answer) throw new Error(answer.problem);
  return answer.text;
}

// The parser has to reach the end of the page before the page can copy itself.
const started = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(
  startPage,
);
window.permlens = {
  ready: started.then(() => undefined),
  document: () => askWhenSettled((page) => page.document()),
  attend: () => askWhenSettled((page) => page.attend()),
};
