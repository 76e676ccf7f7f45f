// Two painters with the same calls, for ../browser_graphics.cpp. Paths are SVG path data.

/**
 * @param {Uint8Array} bytes red, green, blue and alpha
 * @param {number} columns
 */
function canvasOfCells(bytes, columns) {
  const image = new ImageData(new Uint8ClampedArray(bytes), columns);
  const context = newContext(image.width, image.height);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** @param {string} text */
function escapeXml(text) {
  return text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/**
 * PowerPoint draws rgba() black, so the opacity gets an attribute of its own.
 * @param {"fill" | "stroke"} name
 * @param {string} color as rgb() or rgba()
 */
function paintAttributes(name, color) {
  const [, solid, opacity] = /^rgba\((.*),(.*)\)$/.exec(color) ?? [];
  return solid ? `${name}="rgb(${solid})" ${name}-opacity="${opacity}"` : `${name}="${color}"`;
}

class BitmapPainter {
  /**
   * @param {number} width
   * @param {number} height
   * @param {number} scale
   */
  constructor(width, height, scale) {
    this.context = newContext(width, height);
    this.context.scale(scale, scale);
    this.context.lineJoin = "round";
    this.context.imageSmoothingEnabled = false;
  }

  /** @type {(path: string, color: string) => void} */
  fill = (path, color) => {
    this.context.fillStyle = color;
    this.context.fill(new Path2D(path));
  };

  /** @type {(path: string, color: string, width: number) => void} */
  stroke = (path, color, width) => {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(path));
  };

  /** @type {(type: Typesetter, text: string, weight: number, size: number, color: string, x: number, y: number, isUpright: boolean) => void} */
  text = (type, text, weight, size, color, x, y, isUpright) => {
    const { context } = this;
    context.save();
    context.translate(x, y);
    if (!isUpright) context.rotate(-Math.PI / 2);
    context.font = `${weight} ${size}px ${type.families}`;
    context.fillStyle = color;
    const shaped = type.shape(text, weight);
    for (let index = 1; index < shaped.length; index += 2)
      type.drawGlyph(context, shaped[index], shaped[index + 1] * size, 0);
    context.restore();
  };

  /** @type {(bytes: Uint8Array, columns: number, ...box: Rectangle) => void} */
  image = (bytes, columns, ...box) => {
    this.context.drawImage(canvasOfCells(bytes, columns), ...box);
  };

  /** @param {string} path */
  clip(path) {
    this.context.save();
    this.context.clip(new Path2D(path));
  }

  unclip() {
    this.context.restore();
  }

  /** Null if the browser has no room for it. */
  pixels() {
    try {
      return this.context.getImageData(0, 0, this.context.canvas.width, this.context.canvas.height);
    } catch {
      return null;
    }
  }

  /** The same. */
  png() {
    const data = this.context.canvas.toDataURL().split(",")[1];
    return data ? bytesOfBase64(data) : null;
  }
}

/** Several pages may stand in one document, so their ids must differ. */
let svgClipCount = 0;

class SvgPainter {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.parts = [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
        `stroke-linejoin="round" xml:space="preserve" ` +
        `text-rendering="geometricPrecision" style="font-feature-settings:'calt' 0">`,
    ];
  }

  /** @type {BitmapPainter["fill"]} */
  fill = (path, color) => {
    this.parts.push(`<path d="${path}" ${paintAttributes("fill", color)}/>`);
  };

  /** @type {BitmapPainter["stroke"]} */
  stroke = (path, color, width) => {
    this.parts.push(
      `<path d="${path}" fill="none" ${paintAttributes("stroke", color)} stroke-width="${width.toFixed(2)}"/>`,
    );
  };

  /** @type {BitmapPainter["text"]} */
  text = (type, text, weight, size, color, x, y, isUpright) => {
    // With its length fixed, it keeps its place where Inter is not installed.
    const length = type.width(text, weight) * size;
    this.parts.push(
      `<text transform="translate(${x.toFixed(2)} ${y.toFixed(2)})${isUpright ? "" : " rotate(-90)"}" ` +
        `font-family="${type.families}" font-size="${size.toFixed(2)}" font-weight="${weight}" ${paintAttributes("fill", color)} ` +
        `textLength="${length.toFixed(2)}" lengthAdjust="spacingAndGlyphs">${escapeXml(text)}</text>`,
    );
  };

  /** @type {BitmapPainter["image"]} */
  image = (bytes, columns, x, y, width, height) => {
    this.parts.push(
      `<image x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none" ` +
        `style="image-rendering:pixelated" href="${canvasOfCells(bytes, columns).toDataURL()}"/>`,
    );
  };

  /** @param {string} path */
  clip(path) {
    const id = `clip${++svgClipCount}`;
    this.parts.push(
      `<clipPath id="${id}"><path d="${path}"/></clipPath><g clip-path="url(#${id})">`,
    );
  }

  unclip() {
    this.parts.push("</g>");
  }

  finish() {
    return `${this.parts.join("\n")}\n</svg>\n`;
  }
}
