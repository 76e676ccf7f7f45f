// What the compiled program offers: see ../page.cpp. Lengths are in the canvas's own pixels.

type Rectangle = [x: number, y: number, width: number, height: number];

interface Editor {
  id: string;
  box: Rectangle;
  size: number;
  text: string;
  /** The text before the selection, and after it. */
  before: string;
  after: string;
  placeholder: string;
  keepsLines: boolean;
  name: string;
  ink: string;
  paper: string;
}

/** One element for a screen reader: see app/toolkit/description.hpp. */
interface Described {
  role: string;
  name: string;
  id: string;
  states: Record<string, string>;
  text: string;
  box: Rectangle;
  children: Described[];
}

interface Surroundings {
  title: string;
  /** Its tag. */
  language: string;
  cursor: string;
  explanation: string;
  /** The id of the element that has the focus, or nothing. */
  focus: string;
  editor: Editor | null;
  isSettled: boolean;
}

type TextOrProblem = { text: string } | { problem: string };

interface Page {
  move(x: number, y: number, isTouch: boolean): void;
  button(isDown: boolean, shift: boolean): void;
  abandon(): void;
  wheel(x: number, y: number): void;
  key(code: number, control: boolean, shift: boolean): void;
  edit(text: string): void;
  focus(id: string): void;
  describeNextFrame(): void;
  /** A `Described`, as JSON. */
  description(): string;
  drop(path: string): void;
  paste(text: string): void;
  hasEvents(): boolean;
  isShortcut(code: number, control: boolean, shift: boolean): boolean;
  frame(width: number, height: number, density: number, time: number): number;
  work(milliseconds: number): boolean;
  startDialog(): void;
  finishCopy(worked: boolean): void;
  tellNoPicker(): void;
  loseContext(): void;
  restoreContext(): void;
  leaveFullScreen(): void;
  keepNow(): void;
  tellUnreadable(name: string): void;
  surroundings(): Surroundings;
  hasUnsavedWork(): boolean;
  document(): TextOrProblem;
  attend(): TextOrProblem;
  controls(): Record<string, Rectangle>;
  textOnScreen(): string;
  isBusy(): boolean;
  dragStepMs(tokens: number): number;
}

/** Emscripten's files, which lie in the page's memory. */
interface Files {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, data: string | Uint8Array, options?: { canOwn: boolean }): void;
  unlink(path: string): void;
  analyzePath(path: string): { exists: boolean };
}

interface Program {
  FS: Files;
  Page: new (host: Host, link: Uint8Array | null, embedded: string) => Page;
}

declare function startProgram(options: { wasmBinary: Uint8Array }): Promise<Program>;

interface Window {
  permlens: {
    ready: Promise<void>;
    document(): Promise<string>;
    attend(): Promise<string>;
    /** For this project's own tests. It may change. */
    internal?: { page: Page; loop: Loop };
  };
}
