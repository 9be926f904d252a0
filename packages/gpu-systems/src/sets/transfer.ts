import {
  type Column,
  gatherField,
  looseRoute,
  type NumberArray,
  planRoute,
  type Route,
  SlotBits,
  scalarOf,
} from '@tessera-ecs/core/internal';
import { readColumn, writeColumn } from '../columns/column-buffer.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch, type Kernel } from '../device/kernel.ts';
import type { Views } from '../device/layout.ts';
import { shareFate } from '../device/memory.ts';
import { recorderOf } from '../device/recorder.ts';
import { packKernel, TRANSFER_UNIFORMS, type UnpackMode, unpackKernel } from './transfer.wgsl.ts';

/** A place in a buffer, in words. */
export interface Place {
  buffer: GPUBuffer;
  start: number;
}

/** A route that shaders can read. */
export interface SentRoute extends Place {
  route: Route;
}

/** From this many slots of a page, copying all 32 is quicker than picking. */
export const UPLOAD_FILL = 12;

export function routeThrough(slots: readonly number[]): Route {
  if (slots.length < 16_384) return looseRoute(slots);
  const bits = new SlotBits();
  for (const slot of slots) bits.add(slot);
  return planRoute(bits.words, UPLOAD_FILL);
}

/** For this frame only. */
export function sendRoute(gpu: Gpu, route: Route): SentRoute {
  const { buffer, views, start } = recorderOf(gpu).arena.allocate(route.pages.length + route.loose.length);
  views.u.set(route.pages, start);
  views.u.set(route.loose, start + route.pages.length);
  return { route, buffer, start };
}

/** A route that stays on the GPU until the membership that it was planned for changes. */
export class StandingRoute {
  private sent?: SentRoute;
  private key?: string;
  private readonly gpu: Gpu;
  private readonly storage: GrowingBuffer;

  constructor(gpu: Gpu, label: string) {
    this.gpu = gpu;
    this.storage = new GrowingBuffer(gpu, `the route of ${label}`);
  }

  get(key: string, plan: () => Route): SentRoute {
    if (this.sent && key === this.key && this.sent.buffer === this.storage.fit()) return this.sent;
    const { route, buffer: source, start } = sendRoute(this.gpu, plan());
    const bytes = route.pages.byteLength + route.loose.byteLength;
    const buffer = this.storage.fit(bytes);
    recorderOf(this.gpu).copy(source, start * 4, buffer, 0, bytes);
    shareFate(this.gpu, buffer, source);
    this.key = key;
    this.sent = { route, buffer, start: 0 };
    return this.sent;
  }

  destroy(): void {
    this.storage.destroy();
  }
}

function transfer(gpu: Gpu, kernel: Kernel, sent: SentRoute, values: Place, column: GPUBuffer): void {
  const { length, pages } = sent.route;
  const uniforms = recorderOf(gpu).uniforms(TRANSFER_UNIFORMS, {
    length,
    pageCount: pages.length / 2,
    routeStart: sent.start,
    valuesStart: values.start,
  });
  dispatch(gpu, kernel, length, [uniforms], [sent.buffer, values.buffer, column]);
}

export function unpack(gpu: Gpu, column: Column, sent: SentRoute, values: Place, mode: UnpackMode = 'replace'): void {
  if (sent.route.length > 0)
    transfer(gpu, unpackKernel(gpu, column.type, mode), sent, values, writeColumn(gpu, column));
}

export function pack(gpu: Gpu, column: Column, sent: SentRoute, values: Place): void {
  transfer(gpu, packKernel(gpu, column.type), sent, values, readColumn(gpu, column));
}

export function gatherFields(column: Column, route: Route, fields: NumberArray[], views: Views, start: number): void {
  for (const [k, field] of fields.entries())
    gatherField(route, field, views[scalarOf(column.type)], start + k * route.length);
}

/** Copies arrays that are indexed by slot into a column, through the frame's arena. No arrays give zeros. */
export function upload(gpu: Gpu, column: Column, sent: SentRoute, fields: NumberArray[]): Place {
  const values = recorderOf(gpu).arena.allocate(sent.route.length * fields.length);
  gatherFields(column, sent.route, fields, values.views, values.start);
  unpack(gpu, column, sent, values, fields.length === 0 ? 'zero' : 'replace');
  return values;
}

/** The same for values that go up only once. Without them the column is of no use, and nothing may come down from it. */
export function uploadOnce(gpu: Gpu, column: Column, sent: SentRoute, fields: NumberArray[]): void {
  const { buffer } = upload(gpu, column, sent, fields);
  for (const source of [buffer, sent.buffer]) shareFate(gpu, readColumn(gpu, column), source);
}
