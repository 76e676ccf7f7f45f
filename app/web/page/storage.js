// Mirrors the program's state folder in the browser. Recovery copies belong to one tab and one
// starting state, so that two tabs or two links never take each other's work.

const RECOVERY_FOLDER = "/state/recovery";
const SETTINGS_FILE = "/state/settings.json";
const LAST_SESSION_FILE = "/state/last session.permlens";

class StateStore {
  /**
   * @param {Files} files
   * @param {string} start what the page was opened on
   */
  constructor(files, start) {
    this.files = files;
    let hash = 0;
    for (let index = 0; index < start.length; ++index)
      hash = (hash * 31 + start.charCodeAt(index)) | 0;
    this.copiesKey = `permlens ${location.pathname} ${hash}`;
    /** As last read or written here. Only a change is stored, so that another tab's stay. */
    this.known = { settings: "", copy: "" };
  }

  load() {
    this.files.mkdirTree(RECOVERY_FOLDER);
    try {
      for (const file of [SETTINGS_FILE, LAST_SESSION_FILE]) {
        const text = localStorage.getItem(`permlens ${file}`);
        if (text) this.files.writeFile(file, text);
      }
      this.known.settings = this.#read(SETTINGS_FILE);
      /** @type {Record<string, string>} */
      const copies = JSON.parse(sessionStorage.getItem(this.copiesKey) ?? "{}");
      for (const [name, text] of Object.entries(copies))
        this.files.writeFile(`${RECOVERY_FOLDER}/${name}`, text);
    } catch {
      // `keep` finds the same fault, and the program then says so.
    }
  }

  /** @param {string} file */
  #read(file) {
    return this.files.analyzePath(file).exists
      ? this.files.readFile(file, { encoding: "utf8" })
      : "";
  }

  /** Returns whether it worked. */
  keep() {
    const names = this.files.readdir(RECOVERY_FOLDER).filter((name) => !name.startsWith("."));
    const copies = Object.fromEntries(
      names.map((name) => [name, this.#read(`${RECOVERY_FOLDER}/${name}`)]),
    );
    const newest = names
      .filter((name) => name.endsWith(".permlens"))
      .sort()
      .at(-1);
    const now = { settings: this.#read(SETTINGS_FILE), copy: newest ? copies[newest] : "" };
    try {
      sessionStorage.setItem(this.copiesKey, JSON.stringify(copies));
      if (now.settings !== this.known.settings)
        localStorage.setItem(`permlens ${SETTINGS_FILE}`, now.settings);
      if (now.copy && now.copy !== this.known.copy)
        localStorage.setItem(`permlens ${LAST_SESSION_FILE}`, now.copy);
    } catch {
      return false;
    }
    this.known = now;
    return true;
  }
}
