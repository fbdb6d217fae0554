// Points are written straight into a canvas's pixels, because paths are far too slow for thousands.
import { drawGlyph, type Glyph, prepareCanvas } from '../charts/pen';
import type { Places } from './points';

const DENSITY_CELL = 2;
const FEW_CELLS = 1000;
const SPRITE_SIZE = 20;

/** A glyph's colour, and the dx, dy and opacity of each pixel that it covers. */
export interface Sprite {
  readonly colour: Float32Array;
  readonly pixels: Int16Array;
}

const scratch = document.createElement('canvas');

export function spriteOf(glyph: Glyph, pixelRatio: number): Sprite {
  const context = prepareCanvas(scratch, SPRITE_SIZE, SPRITE_SIZE, pixelRatio);
  drawGlyph(context, glyph, SPRITE_SIZE / 2, SPRITE_SIZE / 2);
  const { data, width } = context.getImageData(0, 0, scratch.width, scratch.height);
  const pixels: number[] = [];
  let strongest = 0;
  for (let p = 0; p < width * width; p++) {
    const opacity = data[4 * p + 3];
    if (opacity === 0) continue;
    pixels.push((p % width) - (width >> 1), Math.floor(p / width) - (width >> 1), opacity);
    if (opacity > data[4 * strongest + 3]) strongest = p;
  }
  const colour = new Float32Array(data.subarray(4 * strongest, 4 * strongest + 3));
  return { colour, pixels: Int16Array.from(pixels) };
}

/** An opaque image's pixels, out of the `ImageData` whose every property is a call into the DOM. */
export type Pixels = Pick<ImageData, 'data' | 'width' | 'height'>;

function blend(image: Pixels, x: number, y: number, colour: Float32Array, alpha: number): void {
  const { data, width, height } = image;
  if (x < 0 || x >= width || y < 0 || y >= height) return;
  const at = 4 * (y * width + x);
  for (let c = 0; c < 3; c++) data[at + c] += (colour[c] - data[at + c]) * alpha;
}

export function stamp(image: Pixels, { colour, pixels }: Sprite, x: number, y: number): void {
  for (let p = 0; p < pixels.length; p += 3) {
    blend(image, x + pixels[p], y + pixels[p + 1], colour, pixels[p + 2] / 255);
  }
}

/** Each cell takes the mean colour of its points, and is stronger the more of them it has. */
export function paintDensity(
  image: Pixels,
  places: Places,
  pixelRatio: number,
  colourOf: (point: number) => Float32Array,
): void {
  const side = Math.round(DENSITY_CELL * pixelRatio);
  const across = Math.ceil(image.width / side);
  const sums = new Uint32Array(4 * across * Math.ceil(image.height / side));
  const perPixel = pixelRatio / side;
  let [most, filled] = [2, 0];
  for (let i = 0; i < places.x.length; i++) {
    if (Number.isNaN(places.x[i])) continue;
    const cell = Math.floor(places.y[i] * perPixel) * across + Math.floor(places.x[i] * perPixel);
    const colour = colourOf(i);
    for (let c = 0; c < 3; c++) sums[4 * cell + c] += colour[c];
    if (sums[4 * cell + 3] === 0) filled++;
    most = Math.max(most, ++sums[4 * cell + 3]);
  }
  // Whole numbers pile into a few cells, which would be specks.
  const rim = filled < FEW_CELLS ? side : 0;
  const mean = new Float32Array(3);
  for (let cell = 0; 4 * cell < sums.length; cell++) {
    const count = sums[4 * cell + 3];
    if (count === 0) continue;
    for (let c = 0; c < 3; c++) mean[c] = sums[4 * cell + c] / count;
    const alpha = 0.28 + (0.67 * Math.log(count)) / Math.log(most);
    const left = (cell % across) * side;
    const top = Math.floor(cell / across) * side;
    for (let y = top - rim; y < top + side + rim; y++) {
      for (let x = left - rim; x < left + side + rim; x++) blend(image, x, y, mean, alpha);
    }
  }
}
