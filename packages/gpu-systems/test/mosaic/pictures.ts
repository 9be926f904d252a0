import { seededRandom } from '../support/random.ts';

/** Four numbers a pixel, row by row: bytes for the 8-bit formats, and values for the float ones. */
export interface Picture {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

export function paint(width: number, height: number, colorAt: (x: number, y: number) => number[]): Picture {
  const data = new Float32Array(width * height * 4);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colorAt(x, y), (y * width + x) * 4);
  return { width, height, data };
}

/** Bytes that are all near 0 or near 255, so that no block's mean is like its pixels. */
export function noise(width: number, height: number, seed = 1): Picture {
  const random = seededRandom(seed);
  const byte = (bright: boolean): number => (bright ? 192 : 0) + Math.floor(random() * 64);
  return paint(width, height, (x, y) => [
    byte((x + y) % 2 === 0),
    byte(random() < 0.5),
    byte(x * 2 < width),
    byte(true),
  ]);
}

export function pixelAt({ width, data }: Picture, x: number, y: number): number[] {
  const at = (y * width + x) * 4;
  return [data[at], data[at + 1], data[at + 2], data[at + 3]];
}

/** The plain reference: each pixel takes the mean of its block, on a grid that has a corner at `corner`. */
export function pixelate(picture: Picture, size: number, corner = [0, 0]): Picture {
  if (size < 2) return picture;
  const { width, height } = picture;
  const blockOf = (x: number, y: number): number =>
    Math.floor((y - corner[1]) / size) * 65_536 + Math.floor((x - corner[0]) / size);
  const sums = new Map<number, number[]>();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const sum = sums.get(blockOf(x, y)) ?? [0, 0, 0, 0, 0];
      for (let channel = 0; channel < 4; channel++) sum[channel] += picture.data[(y * width + x) * 4 + channel];
      sum[4]++;
      sums.set(blockOf(x, y), sum);
    }
  }
  return paint(width, height, (x, y) => {
    const [r, g, b, a, count] = sums.get(blockOf(x, y)) as number[];
    return [r / count, g / count, b / count, a / count];
  });
}

export const blend = (a: Picture, b: Picture, shareOfB: number): Picture => ({
  ...a,
  data: Float32Array.from(a.data, (value, at) => value + (b.data[at] - value) * shareOfB),
});

/** The largest difference in any channel, among the pixels that `where` picks. NaN if either holds one. */
export function largestGap(a: Picture, b: Picture, where = (_x: number, _y: number): boolean => true): number {
  let gap = 0;
  for (let pixel = 0; pixel < a.width * a.height; pixel++) {
    if (!where(pixel % a.width, Math.floor(pixel / a.width))) continue;
    for (let at = pixel * 4; at < pixel * 4 + 4; at++) gap = Math.max(gap, Math.abs(a.data[at] - b.data[at]));
  }
  return gap;
}
