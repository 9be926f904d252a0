import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gatherField, PAGE, planRoute, SlotBits, scatterField } from '../../src/internal.ts';

/** Stretches of slots that are empty, thin or full, as the ids of a set tend to be. */
const slotLists = fc
  .array(fc.tuple(fc.nat(90), fc.constantFrom(1, 1, 2, 7, 1000)), { maxLength: 6 })
  .map((stretches) =>
    stretches
      .flatMap(([length, step]) => Array.from({ length }, (_, k) => k % step === 0))
      .flatMap((isIn, slot) => (isIn ? [slot] : [])),
  );

function routeOf(slots, fill) {
  const bits = new SlotBits();
  for (const slot of slots) bits.add(slot);
  return planRoute(bits.words, fill);
}

test.each([Array, Float32Array, Uint16Array])(
  'values go there and back in %o, and no other slot is written',
  (Kind) => {
    const property = fc.property(slotLists, (slots) => {
      const route = routeOf(slots, PAGE);
      const transit = new Float32Array(route.length + 3);
      const landed = Kind.from({ length: 600 }, () => 0);
      gatherField(
        route,
        Kind.from(landed, (_, slot) => slot + 1),
        transit,
        3,
      );
      scatterField(route, landed, transit, 3);
      expect([...landed]).toEqual(Array.from(landed, (_, slot) => (slots.includes(slot) ? slot + 1 : 0)));
    });
    fc.assert(property, { seed: 1 });
  },
);

test('a gap in a number array goes up as zero, and a NaN as itself', () => {
  const field = Array.from({ length: 50 }, (_, slot) => slot);
  delete field[5];
  field[6] = Number.NaN;
  const transit = new Float32Array(64).fill(-1);
  gatherField(routeOf([...Array(64).keys()], 1), field, transit, 0);
  expect([transit[4], transit[5], transit[6], transit[49], transit[50], transit[63]]).toEqual([
    4,
    0,
    Number.NaN,
    49,
    0,
    0,
  ]);
});
