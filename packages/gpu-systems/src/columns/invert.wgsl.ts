import { defineKernel, eachThread } from '../device/kernel.ts';
import { CENSUS, CENSUS_STRUCT } from './census.wgsl.ts';

export const invertKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'index members',
  bindings: { census: CENSUS, members: ['read', 'array<u32>'], indices: ['read_write', 'array<u32>'] },
  code: CENSUS_STRUCT + eachThread(/* wgsl */ `if (i < census.count) { indices[members[i]] = i; }`),
}));
