// Keys, and the real text input that stands over whichever field is being edited.

/** GLFW's codes, which the program's shortcuts use. Letters and digits are their ASCII capitals. */
const KEY_CODES = new Map(
  Object.entries({
    " ": 32,
    "-": 45,
    ".": 46,
    "/": 47,
    "?": 47,
    "=": 61,
    "+": 61,
    Escape: 256,
    Enter: 257,
    Tab: 258,
    Insert: 260,
    ArrowRight: 262,
    ArrowLeft: 263,
    ArrowDown: 264,
    ArrowUp: 265,
    PageUp: 266,
    PageDown: 267,
    Home: 268,
    End: 269,
  }),
);
const FIRST_FUNCTION_KEY = 290;
/** Pixels. An iPhone zooms in on a field with smaller type, and the canvas would not let it out again. */
const LEAST_TOUCH_TYPE = 16;

/**
 * Keys follow the user's layout, except in the row of digits and for letters that are not Latin.
 * @param {KeyboardEvent} event
 */
function keyCodeOf(event) {
  if (/^Digit\d$/.test(event.code)) return event.code.charCodeAt(5);
  if (/^[a-z]$/i.test(event.key)) return event.key.toUpperCase().charCodeAt(0);
  if (/^F\d+$/.test(event.key)) return FIRST_FUNCTION_KEY + Number(event.key.slice(1)) - 1;
  const place = /^[ -~]$/.test(event.key) ? null : /^Key(.)$/.exec(event.code);
  return KEY_CODES.get(event.key) ?? place?.[1].charCodeAt(0);
}

class TextInput {
  field = /** @type {HTMLInputElement} */ (element("field"));
  /** @type {string | null} */
  #id = null;
  keepsLines = false;

  get isEditing() {
    return this.#id !== null;
  }

  /**
   * @param {Editor | null} editor
   * @param {number} density
   */
  follow(editor, density) {
    const { field } = this;
    const isNew = (editor?.id ?? null) !== this.#id;
    this.#id = editor?.id ?? null;
    this.keepsLines = editor?.keepsLines ?? false;
    if (!editor) {
      field.hidden = true;
      return;
    }
    const size = Math.max(
      editor.size,
      matchMedia("(pointer: coarse)").matches ? LEAST_TOUCH_TYPE * density : 0,
    );
    const [left, top, width, height, fontSize] = [...editor.box, size].map(
      (length) => `${length / density}px`,
    );
    Object.assign(field.style, {
      left,
      top,
      width,
      height,
      fontSize,
      color: editor.ink,
      background: editor.paper,
    });
    if (!isNew) return;
    Object.assign(field, {
      hidden: false,
      value: editor.text,
      placeholder: editor.placeholder,
      ariaLabel: editor.name,
    });
    field.focus();
    field.setSelectionRange(editor.before.length, editor.text.length - editor.after.length);
  }
}

/** @param {Loop} loop */
function listenToKeys(loop) {
  const { field } = loop.input;
  const isReadingNotices = () => /** @type {HTMLDialogElement} */ (element("notices")).open;
  const sendText = () => loop.send((page) => page.edit(field.value));
  // While an input method composes, its spelling is not yet the user's text.
  field.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).isComposing || sendText(),
  );
  field.addEventListener("compositionend", sendText);
  /**
   * An input drops line breaks, so they go in as the sign that the program shows for them.
   * @param {Event} event
   * @param {string} text
   */
  const insertLines = (event, text) => {
    event.preventDefault();
    const signed = text.replace(/\r?\n/g, "↵");
    field.setRangeText(signed, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    sendText();
  };

  addEventListener("keydown", (event) => {
    const code = keyCodeOf(event);
    const control = event.ctrlKey || event.metaKey;
    if (
      code === undefined ||
      event.altKey ||
      event.isComposing ||
      event.keyCode === 229 ||
      isReadingNotices()
    )
      return;
    if (event.key === "Enter" && loop.input.keepsLines) return insertLines(event, "\n");
    const isNavigation = ["Enter", "Escape", "Tab"].includes(event.key) && !control;
    if (!isNavigation && !loop.page.isShortcut(code, control, event.shiftKey)) return;
    const isEditingKey = control
      ? "ACVXYZ".includes(String.fromCharCode(code))
      : code < FIRST_FUNCTION_KEY;
    if (loop.input.isEditing && isEditingKey && !isNavigation) return;
    event.preventDefault();
    loop.send((page) => page.key(code, control, event.shiftKey));
  });

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && loop.input.keepsLines) insertLines(event, text);
    if (text && !loop.input.isEditing) loop.send((page) => page.paste(text));
  });
}
