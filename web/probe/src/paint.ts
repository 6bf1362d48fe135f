// Colours, pictures and generated text, read from computed styles.

import { collapse } from "./tree";

const colours = new Map<string, number | undefined>();
let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

/** `0xRRGGBB` as it looks on white, or nothing when transparent. Drawing it reads any colour space. */
export function colourOf(css: string): number | undefined {
  if (!colours.has(css)) colours.set(css, blend(channelsOf(css)));
  return colours.get(css);
}

function channelsOf(css: string): number[] {
  if (css.startsWith("rgb")) return css.match(/[\d.]+/g)?.map(Number) ?? [];
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [];
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].map((channel, index) => (index === 3 ? channel / 255 : channel));
}

function blend([red = 0, green = 0, blue = 0, alpha = 1]: number[]): number | undefined {
  if (alpha < 0.02) return undefined;
  const onWhite = (channel: number) => Math.round(channel * alpha + 255 * (1 - alpha));
  return (onWhite(red) << 16) | (onWhite(green) << 8) | onWhite(blue);
}

export function borderColour(style: CSSStyleDeclaration): number | undefined {
  if (style.borderWidth === "0px") return undefined;
  const side = ["bottom", "left", "top", "right"].find((at) => style.getPropertyValue(`border-${at}-width`) !== "0px");
  return side ? colourOf(style.getPropertyValue(`border-${side}-color`)) : undefined;
}

/** The address of a background or mask picture. */
export function pictureOf(style: CSSStyleDeclaration): string | undefined {
  const images = style.backgroundImage + style.maskImage;
  return images === "nonenone" ? undefined : /url\("(.*?)"\)/.exec(images)?.[1];
}

export interface Generated {
  /** Words, as opposed to an icon font's glyph. */
  text?: string;
  pictured: boolean;
  style: CSSStyleDeclaration;
}

/** Private-use characters, or symbols with no letter, digit or asterisk among them. */
const GLYPH = /\p{Co}|^[^\p{L}\p{N}*]*$/u;

export function generatedBy(element: Element, pseudo: "::before" | "::after"): Generated | undefined {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === "none" || content === "normal" || style.display === "none") return undefined;
  if (style.visibility !== "visible" || style.opacity === "0") return undefined;
  if (content.startsWith("url(")) return { pictured: true, style };
  // What follows a slash is for screen readers.
  const parts: string[] = content.match(/"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const drawn = parts.includes("/") ? parts.slice(0, parts.indexOf("/")) : parts;
  const text = collapse(drawn.map(unquote).join(""));
  if (!text.trim()) return { pictured: pictureOf(style) !== undefined, style };
  const isGlyph = GLYPH.test(text) || /icon|awesome|symbols/i.test(style.fontFamily);
  return isGlyph ? { pictured: true, style } : { text, pictured: false, style };
}

function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, hex, plain) => plain ?? String.fromCodePoint(Number.parseInt(hex, 16)));
}
