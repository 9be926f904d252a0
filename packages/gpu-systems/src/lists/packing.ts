import { type Column, type Population, widthOf } from '@tessera-ecs/core/internal';

/** Where a column's value is among a particle's planes, which are one `vec4u` each. */
export interface Place {
  plane: number;
  lane: number;
  width: number;
}

/** Columns packed so that one load brings several. The position comes first, and the size beside it. */
export interface Packing {
  columns: readonly Column[];
  places: ReadonlyMap<Column, Place>;
  planes: number;
  /** The places as JSON, which tells the variants of a kernel apart. */
  shape: string;
}

/** So that one kernel moves them all, within the default eight bindings. */
const [MOST_PLANES, MOST_COLUMNS] = [2, 4];

export function pack(what: string, population: Population, columns: Column[]): Packing {
  const places = new Map<Column, Place>();
  const taken: number[] = [];
  const place = (column: Column): void => {
    const width = widthOf(column.type);
    const plane = [...taken, 0].findIndex((lanes) => lanes + width <= 4);
    const lane = taken[plane] ?? 0;
    places.set(column, { plane, lane, width });
    taken[plane] = lane + width;
  };
  for (const column of new Set(columns)) place(column);
  if (taken.length > MOST_PLANES || places.size > MOST_COLUMNS) {
    throw new Error(
      `${what}: with the position and the size, at most ${MOST_COLUMNS} attributes can be carried, in ${MOST_PLANES} ` +
        'groups of four numbers. Take some out of `carries`; stages can still use them.',
    );
  }
  // Random numbers and events need it, and a spare lane is free. It is never given back, so it may be a fifth.
  if (taken.some((lanes) => lanes < 4)) place(population.entityColumn);
  return { columns: [...places.keys()], places, planes: taken.length, shape: JSON.stringify([...places.values()]) };
}

/** A bit for each of some columns, by its rank among all. */
export const maskOf = ({ columns }: Packing, some: ReadonlySet<Column>): number =>
  columns.reduce((mask, column, rank) => mask | (Number(some.has(column)) << rank), 0);

/** The WGSL of a place's bits, in the value of its plane. */
export const bitsAt = (plane: string, { lane, width }: Place): string => `${plane}.${'xyzw'.slice(lane, lane + width)}`;

/** Statements that put some bits at their place in a variable. */
export const putBits = (plane: string, { lane, width }: Place, bits: string): string =>
  Array.from({ length: width }, (_, k) => `${plane}[${lane + k}] = ${bits}${width > 1 ? `[${k}]` : ''};`).join(' ');
