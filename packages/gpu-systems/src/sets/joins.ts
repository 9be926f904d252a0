import { arraysOf, type Synced } from '@tessera-ecs/core/internal';
import { COUNT_OFFSET } from '../columns/headcount.wgsl.ts';
import { growColumns, membershipOf } from '../columns/membership.ts';
import { privateColumnsOf } from '../columns/private.ts';
import type { Gpu } from '../device/gpu.ts';
import { routeThrough, sendRoute, upload, uploadOnce } from './transfer.ts';

/** Tells the GPU who has joined and left a set, and gives those who joined their first values. */
export function uploadChanges(gpu: Gpu, { set, joined, left, movedIndices, fresh }: Synced): void {
  if (joined.length + left.length === 0) return;
  const send = (slots: number[]) => sendRoute(gpu, routeThrough(slots));
  const { members } = set;
  const membership = membershipOf(gpu, set);
  if (members.count !== membership.bound)
    gpu.device.queue.writeBuffer(membership.headcount, COUNT_OFFSET, Uint32Array.of(members.count));
  membership.bound = members.count;
  membership.version++;

  growColumns(gpu, set);
  uploadOnce(gpu, set.memberColumn, send(movedIndices), [members.slots]);
  uploadOnce(gpu, set.entityColumn, send(joined.concat(left)), [members.entities]);
  const joiners = send(joined);
  for (const column of privateColumnsOf(gpu, set)) upload(gpu, column, joiners, []);
  for (const [column, slots] of fresh)
    uploadOnce(gpu, column, slots === joined ? joiners : send(slots), arraysOf(column));
}
