import type { Binding } from '../device/kernel.ts';

/** How a kernel learns the number of members, which for a pool only the GPU knows. */
export const CENSUS: Binding = ['uniform', 'Tessera_Census'];

export const CENSUS_STRUCT = 'struct Tessera_Census { count: u32, refused: u32 }';

export const CENSUS_BYTES = 16;
export const COUNT_OFFSET = 0;
