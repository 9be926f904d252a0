import { typeOf } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { type Binding, defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES } from '../grid/entries.wgsl.ts';
import { bitsAt, type Place, putBits } from './packing.ts';

const countPlanes = (places: Place[]): number => Math.max(...places.map(({ plane }) => plane)) + 1;

function bind(places: Place[], planes: number, to: 'planes' | 'columns'): Record<string, Binding> {
  const access = (of: typeof to): Binding[0] => (of === to ? 'read_write' : 'read');
  return Object.fromEntries([
    ['headcount', HEADCOUNT],
    ['entries', ['read', ENTRIES]],
    ...Array.from({ length: planes }, (_, k) => [`plane${k}`, [access('planes'), ENTRIES]]),
    ...places.map(({ width }, k) => [
      `column${k}`,
      [access('columns'), `array<${typeOf('u', width === 3 ? 4 : width)}>`],
    ]),
  ]);
}

const FIND_SLOT = 'if (i >= headcount.count) { return; }\nlet entry = entries[i];';

/** Packs columns into planes, in a table's order. The table's own positions are old if it has run out of memory. */
export const borrowKernel = /* @__PURE__ */ defineKernel((shape: string) => {
  const places: Place[] = JSON.parse(shape);
  const planes = countPlanes(places);
  const fill = (plane: number): string => {
    const puts = places.flatMap((place, k) =>
      place.plane === plane ? `let bits${k} = column${k}[entry.w]; ${putBits('value', place, `bits${k}`)}` : [],
    );
    return `{ var value = vec4u(); ${puts.join(' ')} plane${plane}[i] = value; }`;
  };
  return {
    label: 'lay particles out in cell order',
    bindings: bind(places, planes, 'planes'),
    code: HEADCOUNT_STRUCT + eachThread([FIND_SLOT, ...Array.from({ length: planes }, (_, k) => fill(k))].join('\n')),
  };
});

/** Writes those in `mask` back by slot. It also closes the gate that the next check will use, which saves a dispatch. */
export const giveBackKernel = /* @__PURE__ */ defineKernel((shape: string, mask: number) => {
  const all: Place[] = JSON.parse(shape);
  const [places, planes] = [all.filter((_, k) => mask & (1 << k)), countPlanes(all)];
  const stores = places.map((place, k) => {
    const bits = bitsAt(`plane${place.plane}[i]`, place);
    return `column${k}[entry.w] = ${place.width === 3 ? `vec4u(${bits}, 0u)` : bits};`;
  });
  return {
    label: 'put particles back in their slots',
    bindings: { ...bind(places, planes, 'columns'), nextGate: ['read_write', 'u32'] },
    code: HEADCOUNT_STRUCT + eachThread(['if (i == 0u) { nextGate = 0u; }', FIND_SLOT, ...stores].join('\n')),
  };
});
