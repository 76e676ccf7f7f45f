// Shapes text with the browser's fonts. Lengths are in ems, as in core/draw/text.hpp.

const SIMPLIFIED_FONTS =
  "'permlens Inter', Inter, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif";
const TRADITIONAL_FONTS =
  "'permlens Inter', Inter, 'Noto Sans CJK TC', 'PingFang TC', 'Microsoft JhengHei', sans-serif";
/** Pixels. At this size no browser rounds an advance noticeably. */
const MEASURING_SIZE = 200;

const IDEOGRAPHS = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Bopomofo}";
/** Scripts whose characters look the same whatever stands beside them. */
const SEPARATE = `\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{sc=Hangul}\\p{sc=Common}\\p{sc=Inherited}${IDEOGRAPHS}`;
/** Words of other scripts, with what lies between them. */
const JOINING_RUN = new RegExp(
  `([^${SEPARATE}](?:[^${SEPARATE}]|[\\p{M}\\u200c\\u200d]|[\\p{Z}\\p{P}\\p{N}]+(?=[^${SEPARATE}]))*)`,
  "u",
);
const RIGHT_TO_LEFT =
  /^[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** What stays on one line: a word or an ideograph, with the punctuation around it. */
const UNBROKEN = new RegExp(
  `[\\p{Ps}\\p{Pi}]*(?:[${IDEOGRAPHS}]|-?(?:(?![\\p{Ps}\\p{Pi}][${IDEOGRAPHS}])[^ \\-${IDEOGRAPHS}])+|.)` +
    "[\\p{Pe}\\p{Pf}，。、；：！？…,.;:!?-]* *",
  "gu",
);

/**
 * The program puts U+2060, the word joiner, wherever a line must not break.
 * @param {string} paragraph
 */
function unbrokenParts(paragraph) {
  /** @type {string[]} */
  const parts = [];
  for (const part of paragraph.match(UNBROKEN) ?? []) {
    const isTied = part.startsWith("\u2060") || parts.at(-1)?.endsWith("\u2060");
    parts.push(isTied ? (parts.pop() ?? "") + part : part);
  }
  return parts;
}

/**
 * @param {number} width
 * @param {number} height
 */
function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("No 2D canvas");
  context.textRendering = "geometricPrecision";
  return context;
}

/** @typedef {{text: string, weight: number, advance: number, isRightToLeft: boolean}} Glyph */

class Typesetter {
  /** @type {Glyph[]} */
  #glyphs = [];
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** @type {Map<number, number>} */
  #kerning = new Map();
  #segmenter = new Intl.Segmenter("en");
  #rulers = new Map([400, 500, 600].map((weight) => [weight, newContext(1, 1)]));
  #sketch = newContext(256, 128);

  /** @param {string} families as CSS lists them */
  constructor(families) {
    this.families = families;
    for (const [weight, ruler] of this.#rulers)
      ruler.font = `${weight} ${MEASURING_SIZE}px ${families}`;
  }

  /**
   * @param {string} text
   * @param {number} weight
   */
  #measure(text, weight) {
    return /** @type {CanvasRenderingContext2D} */ (this.#rulers.get(weight)).measureText(text);
  }

  /** @param {string} text */
  #characters(text) {
    if (/^[ -~]*$/.test(text)) return [...text];
    return Array.from(this.#segmenter.segment(text), (part) => part.segment);
  }

  /**
   * @param {string} text
   * @param {number} weight
   * @param {boolean} isRightToLeft
   */
  #numberOf(text, weight, isRightToLeft) {
    const key = `${weight}${isRightToLeft ? "<" : ">"}${text}`;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      const advance = this.#measure(text, weight).width / MEASURING_SIZE;
      number = this.#glyphs.push({ text, weight, advance, isRightToLeft }) - 1;
      this.#numbers.set(key, number);
    }
    return number;
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  #kern(first, second) {
    const key = first * 2 ** 24 + second;
    let change = this.#kerning.get(key);
    if (change === undefined) {
      const [left, right] = [this.#glyphs[first], this.#glyphs[second]];
      const pair = left.text + right.text;
      // Only letters, digits and stops are kerned. Inter would turn a typed "->" into an arrow.
      change = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d .,:“”’]{2}$/u.test(pair)
        ? this.#measure(pair, left.weight).width / MEASURING_SIZE - left.advance - right.advance
        : 0;
      this.#kerning.set(key, change);
    }
    return change;
  }

  /**
   * The line's width, and then each glyph's number and place.
   * @param {string} text
   * @param {number} weight
   */
  shape(text, weight) {
    const result = [0];
    let previous = -1;
    text.split(JOINING_RUN).forEach((run, index) => {
      const isJoining = index % 2 === 1;
      const isRightToLeft = isJoining && RIGHT_TO_LEFT.test(run);
      const parts = isJoining ? run.split(/( )/) : this.#characters(run);
      for (const part of isRightToLeft ? parts.reverse() : parts) {
        if (/^\p{Cf}*$/u.test(part)) continue;
        const number = this.#numberOf(part, weight, isRightToLeft);
        if (previous >= 0) result[0] += this.#kern(previous, number);
        if (part !== " ") result.push(number, result[0]);
        result[0] += this.#glyphs[number].advance;
        previous = number;
      }
    });
    return result;
  }

  /**
   * @param {string} text
   * @param {number} weight
   */
  width(text, weight) {
    return this.shape(text, weight)[0];
  }

  /**
   * @param {string} text
   * @param {number} weight
   * @param {number} width
   */
  wrap(text, weight, width) {
    return text.split("\n").flatMap((paragraph) => {
      const lines = [""];
      for (const word of unbrokenParts(paragraph)) {
        const fits = this.width(word.trimEnd(), weight) <= width;
        for (const part of fits ? [word] : this.#characters(word)) {
          const last = lines.length - 1;
          if (lines[last] && this.width((lines[last] + part).trimEnd(), weight) > width)
            lines.push(part);
          else lines[last] += part;
        }
      }
      return lines.map((line) => line.trim());
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} number
   * @param {number} x
   * @param {number} y
   */
  drawGlyph(context, number, x, y) {
    const glyph = this.#glyphs[number];
    context.direction = glyph.isRightToLeft ? "rtl" : "ltr";
    context.textAlign = "left";
    context.fillText(glyph.text, x, y);
  }

  /**
   * In white, with its corner's offset from the glyph's origin. Null if it has no ink.
   * @param {number} number
   * @param {number} size pixels an em
   * @param {number} shift part of a pixel
   */
  rasterize(number, size, shift) {
    const glyph = this.#glyphs[number];
    const ink = this.#measure(glyph.text, glyph.weight);
    const scale = size / MEASURING_SIZE;
    const x = Math.floor(-ink.actualBoundingBoxLeft * scale) - 1;
    const y = Math.floor(-ink.actualBoundingBoxAscent * scale) - 1;
    const width = Math.min(Math.ceil(ink.actualBoundingBoxRight * scale) + 2 - x, 2000);
    const height = Math.min(Math.ceil(ink.actualBoundingBoxDescent * scale) + 1 - y, 500);
    if (width <= 0 || height <= 0) return null;
    if (width > this.#sketch.canvas.width || height > this.#sketch.canvas.height)
      this.#sketch = newContext(Math.max(width, 256), Math.max(height, 128));
    this.#sketch.clearRect(0, 0, width, height);
    this.#sketch.font = `${glyph.weight} ${size}px ${this.families}`;
    this.#sketch.fillStyle = "white";
    this.drawGlyph(this.#sketch, number, shift - x, -y);
    return { image: this.#sketch.getImageData(0, 0, width, height), x, y };
  }
}
