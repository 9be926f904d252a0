import type { Binding } from '../device/kernel.ts';

/** How a kernel learns the number of members, which for a pool only the GPU knows. */
export const HEADCOUNT: Binding = ['uniform', 'Tessera_Headcount'];

export const HEADCOUNT_STRUCT = 'struct Tessera_Headcount { count: u32, refused: u32 }';

export const HEADCOUNT_BYTES = 16;
export const COUNT_OFFSET = 0;
