import { PNG } from 'pngjs';

export type Rgb = [r: number, g: number, b: number];

export function readPicture(png: Buffer) {
  const { width, height, data } = PNG.sync.read(png);

  /** From the top left corner, each channel from 0 to 255. */
  function at(x: number, y: number): Rgb {
    const start = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [data[start], data[start + 1], data[start + 2]];
  }

  /** The places of the pixels that pass a test. */
  function find(matches: (color: Rgb, x: number, y: number) => boolean) {
    const places: [x: number, y: number][] = [];
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (matches(at(x, y), x, y)) places.push([x, y]);
    return places;
  }

  return { png, width, height, data, at, find };
}

export type Picture = ReturnType<typeof readPicture>;

/** The largest difference in any channel. */
export const colorGap = (a: Rgb, b: Rgb) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));

/** The share of the pixels in which two pictures differ visibly. */
export const shareChanged = (a: Picture, b: Picture) =>
  a.find((color, x, y) => colorGap(color, b.at(x, y)) > 16).length / (a.width * a.height);
