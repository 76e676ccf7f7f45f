// Mirrors the program's state folder in the browser. Recovery copies belong to one tab and one
// starting state, so that two tabs or two links never take each other's work. All tabs share the
// other files: the settings and the kept work.

const STATE_FOLDER = "/state";
const RECOVERY_FOLDER = "/state/recovery";
const KEPT_FOLDER = "/state/kept";
const KEY_START = "permlens ";

class StateStore {
  /**
   * The shared files as last read or written here. Only a change is stored, so another tab's stay.
   * @type {Map<string, string>}
   */
  #known = new Map();

  /**
   * @param {Files} files
   * @param {string} start what the page was opened on
   */
  constructor(files, start) {
    this.files = files;
    let hash = 0;
    for (let index = 0; index < start.length; ++index)
      hash = (hash * 31 + start.charCodeAt(index)) | 0;
    this.copiesKey = `${KEY_START}${location.pathname} ${hash}`;
  }

  load() {
    this.files.mkdirTree(RECOVERY_FOLDER);
    this.files.mkdirTree(KEPT_FOLDER);
    addEventListener("storage", () => this.keep());
    try {
      this.#takeShared();
      /** @type {Record<string, string>} */
      const copies = JSON.parse(sessionStorage.getItem(this.copiesKey) ?? "{}");
      for (const [name, text] of Object.entries(copies))
        this.files.writeFile(`${RECOVERY_FOLDER}/${name}`, text);
    } catch {
      // `keep` finds the same fault, and the program then says so.
    }
  }

  /**
   * Each file's name and text.
   * @param {string} folder
   */
  #filesIn(folder) {
    const names = this.files.readdir(folder).filter((name) => /^[^.].*\./.test(name));
    return names.map((name) => [
      name,
      this.files.readFile(`${folder}/${name}`, { encoding: "utf8" }),
    ]);
  }

  #sharedFiles() {
    /** @type {Map<string, string>} */
    const shared = new Map();
    for (const folder of [STATE_FOLDER, KEPT_FOLDER])
      for (const [name, text] of this.#filesIn(folder)) shared.set(`${folder}/${name}`, text);
    return shared;
  }

  #giveShared() {
    const now = this.#sharedFiles();
    for (const file of this.#known.keys())
      if (!now.has(file)) localStorage.removeItem(KEY_START + file);
    for (const [file, text] of now)
      if (text !== this.#known.get(file)) localStorage.setItem(KEY_START + file, text);
  }

  /** It also drops what could not be stored, so that the next write does not fail for it too. */
  #takeShared() {
    const keys = Object.keys(localStorage).filter((key) =>
      /^permlens \/state\/(kept\/)?[^/]+$/.test(key),
    );
    const stored = keys.map((key) => [
      key.slice(KEY_START.length),
      localStorage.getItem(key) ?? "",
    ]);
    for (const file of this.#sharedFiles().keys()) this.files.unlink(file);
    for (const [file, text] of stored) this.files.writeFile(file, text);
    this.#known = this.#sharedFiles();
  }

  /** Returns whether it worked. */
  keep() {
    const steps = [
      () =>
        sessionStorage.setItem(
          this.copiesKey,
          JSON.stringify(Object.fromEntries(this.#filesIn(RECOVERY_FOLDER))),
        ),
      () => this.#giveShared(),
      () => this.#takeShared(),
    ];
    let worked = true;
    for (const step of steps) {
      try {
        step();
      } catch {
        worked = false;
      }
    }
    return worked;
  }
}
