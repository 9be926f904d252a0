import { defineKernel, eachThread } from '../device/kernel.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from './headcount.wgsl.ts';

export const invertKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'index members',
  bindings: { headcount: HEADCOUNT, members: ['read', 'array<u32>'], indices: ['read_write', 'array<u32>'] },
  code: HEADCOUNT_STRUCT + eachThread(/* wgsl */ `if (i < headcount.count) { indices[members[i]] = i; }`),
}));
