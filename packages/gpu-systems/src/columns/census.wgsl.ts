import { type Binding, GROUPS_PER_ROW, WORKGROUP_SIZE } from '../device/kernel.ts';

/** How a kernel learns the number of members. The buffer doubles as the arguments of an indirect dispatch. */
export const CENSUS: Binding = ['uniform', 'Tessera_Census'];

export const CENSUS_STRUCT = 'struct Tessera_Census { groups: vec3u, count: u32, refused: u32 }';

export const CENSUS_BYTES = 32;
export const COUNT_OFFSET = 12;

/** For a kernel that has `census` to write to. */
export const SET_COUNT = /* wgsl */ `
fn setCount(count: u32) {
  let groups = (count + ${WORKGROUP_SIZE - 1}u) / ${WORKGROUP_SIZE}u;
  census.groups = vec3u(min(groups, ${GROUPS_PER_ROW}u), (groups + ${GROUPS_PER_ROW - 1}u) / ${GROUPS_PER_ROW}u, 1u);
  census.count = count;
}`;
