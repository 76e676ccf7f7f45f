// Brings the files that a user picks or drops into the program's memory.

const MODEL_FILE =
  /^(config|tokenizer|tokenizer_config|vocab|special_tokens_map|added_tokens)\.json$|^(vocab|merges)\.txt$|^spiece\.model$/;
const SAFETENSORS_FILE = /^model.*\.safetensors(\.index\.json)?$/;
const TORCH_FILE = /^pytorch_model.*\.bin(\.index\.json)?$/;
/** A mask of 8,192 × 8,192 floats fits. For a longer file, the program gets enough zeros to name its limits. */
const MOST_FILE_BYTES = 320 * 2 ** 20;
const REFUSED_BYTES = 64 * 2 ** 20 + 1;

/**
 * @param {boolean} isFolder
 * @returns {Promise<File[]>} nothing if the user cancels
 */
function pickFiles(isFolder) {
  // Safari forgets an input that is not in the document. A new one takes the place of one that hangs.
  const input = Object.assign(document.createElement("input"), {
    id: "picker",
    type: "file",
    hidden: true,
    webkitdirectory: isFolder,
    multiple: isFolder,
  });
  element("picker").replaceWith(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.showPicker();
  });
}

/**
 * Those that lie directly in it.
 * @param {FileSystemDirectoryEntry} folder
 */
async function filesInFolder(folder) {
  const reader = folder.createReader();
  /** @type {File[]} */
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const entry of entries.filter((each) => each.isFile))
      files.push(
        await new Promise((resolve, reject) =>
          /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
        ),
      );
  }
}

class Intake {
  /** @type {string[]} */
  #folders = [];
  #count = 0;

  /** @param {Files} files */
  constructor(files) {
    this.files = files;
  }

  /**
   * Returns its path.
   * @param {File} file
   */
  async takeFile(file) {
    const folder = `/opened/${Date.now()}-${++this.#count}`;
    this.files.mkdirTree(folder);
    await this.#copy(
      file.size > MOST_FILE_BYTES ? new Blob([new Uint8Array(REFUSED_BYTES)]) : file,
      `${folder}/${file.name}`,
    );
    return `${folder}/${file.name}`;
  }

  /**
   * Returns the folder's path. Of a repository's several copies of the weights it takes one.
   * @param {string} name
   * @param {File[]} given
   */
  async takeModel(name, given) {
    const folder = `/models/${name}`;
    // Weights are large, so only the model before stays, for undo.
    const kept = this.#folders.filter((other) => other !== folder).slice(-1);
    for (const other of this.#folders.filter((each) => !kept.includes(each))) {
      for (const file of this.files.readdir(other).filter((each) => !each.startsWith(".")))
        this.files.unlink(`${other}/${file}`);
    }
    this.#folders = [...kept, folder];
    this.files.mkdirTree(folder);
    const weights = given.some((file) => SAFETENSORS_FILE.test(file.name))
      ? SAFETENSORS_FILE
      : TORCH_FILE;
    for (const file of given) {
      if (MODEL_FILE.test(file.name) || weights.test(file.name))
        await this.#copy(file, `${folder}/${file.name}`);
    }
    return folder;
  }

  /**
   * @param {Blob} blob
   * @param {string} path
   */
  async #copy(blob, path) {
    this.files.writeFile(path, new Uint8Array(await blob.arrayBuffer()), { canOwn: true });
  }
}
