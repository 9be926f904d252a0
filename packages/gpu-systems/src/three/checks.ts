import { show } from '@tessera-ecs/core/internal';
import { Color, type ColorRepresentation, type Node } from 'three/webgpu';

export const isNode = (value: unknown): value is Node => (value as Node | null | undefined)?.isNode === true;

const CSS_COLOR = /^(#([\da-f]{3}){1,2}$|(rgb|hsl)a?\([\d\s.,%]+\))/i;

function isColor(value: unknown): value is ColorRepresentation {
  if (typeof value === 'number') return value >= 0 && value <= 0xffffff;
  if (typeof value === 'string') return CSS_COLOR.test(value) || Object.hasOwn(Color.NAMES, value.toLowerCase());
  return (value as Color | null | undefined)?.isColor === true;
}

/** three takes anything for a colour, and draws black or white. */
export function checkColor(what: string, value: unknown): ColorRepresentation {
  if (!isColor(value)) throw new Error(`${what} is ${show(value)}. Give a colour, such as 0xff8800 or '#ff8800'.`);
  return value;
}
