// An unseen element for everything on the canvas, so that a screen reader can find and work it.

/** Roles that take their name from their text, so that a screen reader's own cursor reads it. */
const NAMED_BY_TEXT = new Set(["button", "radio", "switch", "tab"]);

class Mirror {
  root = element("mirror");
  /** @type {Map<string, HTMLElement>} the elements that can have the focus, by their ids */
  #focusable = new Map();
  /** @type {WeakMap<Element, string>} what each element was last made from, less its children */
  #made = new WeakMap();
  #isMovingFocus = false;

  /** @param {Loop} loop */
  listen(loop) {
    /** @param {Event} event */
    const idOf = (event) => /** @type {HTMLElement} */ (event.target).dataset.id;
    this.root.addEventListener("focusin", (event) => {
      const id = idOf(event);
      if (id && !this.#isMovingFocus) loop.send((page) => page.focus(id));
    });
    // No pointer reaches these elements, so a click is a screen reader's.
    this.root.addEventListener("click", (event) => {
      const id = idOf(event);
      if (!id) return;
      const isField = /** @type {HTMLElement} */ (event.target).getAttribute("role") === "textbox";
      loop.send((page) => page.focus(id));
      // The element may be a moment old, and Enter must not reach whatever came in its place.
      if (!isField && loop.page.surroundings().focus.split("#")[0] === id.split("#")[0])
        loop.send((page) => page.key(/** @type {number} */ (KEY_CODES.get("Enter")), false, false));
    });
  }

  /**
   * Elements that are still there are kept, or a screen reader would lose its place.
   * @param {Described} whole
   * @param {number} density
   */
  show(whole, density) {
    this.#focusable.clear();
    this.#isMovingFocus = true;
    this.#fill(this.root, [whole], density);
    this.#isMovingFocus = false;
  }

  /**
   * With no id, or none that exists, the focus rests on the whole.
   * @param {string} id
   */
  focus(id = "") {
    const target =
      this.#focusable.get(id) ?? /** @type {HTMLElement | null} */ (this.root.firstElementChild);
    this.#isMovingFocus = true;
    if (document.activeElement !== target) target?.focus({ preventScroll: true });
    this.#isMovingFocus = false;
  }

  /**
   * @param {HTMLElement} parent
   * @param {Described[]} parts
   * @param {number} density
   */
  #fill(parent, parts, density) {
    const keys = parts.map((part, index) => `${part.role} ${part.id || part.name || index}`);
    const children = /** @type {HTMLElement[]} */ ([...parent.children]);
    const kept = new Map(children.map((child) => [child.dataset.key, child]));
    for (const child of children) if (!keys.includes(child.dataset.key ?? "")) child.remove();
    parts.forEach((part, index) => {
      const node = kept.get(keys[index]) ?? document.createElement("div");
      kept.delete(keys[index]);
      node.dataset.key = keys[index];
      if (parent.children[index] !== node)
        parent.insertBefore(node, parent.children[index] ?? null);
      this.#describe(node, part, density, parent === this.root);
      if (part.id) this.#focusable.set(part.id, node);
      this.#fill(node, part.children, density);
    });
    while (parent.children.length > parts.length) parent.lastElementChild?.remove();
  }

  /**
   * @param {HTMLElement} node
   * @param {Described} part
   * @param {number} density
   * @param {boolean} isWhole
   */
  #describe(node, part, density, isWhole) {
    const made = JSON.stringify({ ...part, children: null, density });
    if (this.#made.get(node) === made) return;
    this.#made.set(node, made);
    const isText = NAMED_BY_TEXT.has(part.role);
    const states = { ...part.states, ...(part.name && !isText ? { label: part.name } : {}) };
    for (const name of node.getAttributeNames())
      if (name.startsWith("aria-") && !(name.slice(5) in states)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(states)) node.setAttribute(`aria-${name}`, value);
    node.setAttribute("role", part.role);
    if (part.id) node.dataset.id = part.id;
    // The program answers the Tab key itself.
    if (part.id || isWhole) node.tabIndex = -1;
    const text = (isText && part.name) || part.text;
    if (part.children.length === 0 && node.textContent !== text) node.textContent = text;
    const [left, top, width, height] = part.box.map((length) => `${length / density}px`);
    Object.assign(node.style, { left, top, width, height });
  }
}
