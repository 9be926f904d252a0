import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBreaks } from '../scripts/api/breaks.js';
import { readReports } from '../scripts/api/reports.js';
import { REPOSITORY } from './support.ts';

const released = readReports(join(REPOSITORY, 'test/released/api'));

/** The breaks in the released report of an entry point once some of its text is replaced. */
function breaksAfter(entry, from, to) {
  const edited = released[entry].replace(from, to);
  expect(edited).not.toBe(released[entry]);
  return findBreaks({ [entry]: released[entry] }, { [entry]: edited }).join('\n');
}

test.each([
  ['a function is removed', /export function clearPool.*/, '', 'clearPool is gone'],
  ['a constant is removed', /export const printStage.*/, '', 'printStage is gone'],
  ['a type is no longer exported', 'export type BlockUnit', 'type BlockUnit', 'BlockUnit is gone'],
  ['an option is removed', 'travel?: boolean;', '', 'MosaicOptions.travel is gone'],
  ['an option of a hidden type is removed', 'substeps?: number;', '', 'FluidStageOptions.substeps is gone'],
  ['an option within a union is removed', 'fields?: readonly string[];', '', 'ComponentDeclaration.fields is gone'],
  ['an option becomes required', 'travel?:', 'travel:', 'MosaicOptions no longer takes'],
  ['a required option is added', 'travel?: boolean;', '$& speed: number;', 'MosaicOptions no longer takes'],
  ['an option takes less', 'to?: EntityId | null', 'to?: EntityId', 'MosaicOptions no longer takes'],
  ['an option of a generic type takes less', 'readBack?: readonly', 'readBack?:', 'ParticlesOptions no longer takes'],
  ['a union loses a member', " | 'css'", '', 'BlockUnit no longer takes'],
  ['a hidden union loses a member', ' | Float64Array', '', 'ComponentDeclaration no longer takes'],
  ['an argument takes less', 'delta: number | ArrayLike<number>', 'delta: number', 'addToAttribute no longer'],
  ['an optional argument is removed', ', enabled?: boolean)', ')', 'timeStages(enabled) is gone'],
  ['an argument becomes required', ', enabled?: boolean)', ', enabled: boolean)', 'timeStages(enabled) no longer'],
  ['a required argument is added', 'seconds: number', '$&, scale: number', 'setDelta no longer'],
  ['a method takes less', 'frame: MosaicFrame', '$& & { eye: 0 }', 'MosaicPass.encode(frame) no longer takes'],
  ['a callback is given less', 'elapsed: number;', '', 'StageOptions.beforeFrame(clock).elapsed is gone'],
  ['a result may be missing', '=> PoolStats', '$& | undefined', 'getPoolStats() no longer gives'],
  ['a result loses a member', 'refused: number;', '', 'PoolStats.refused is gone'],
  ['a member of a result becomes optional', 'refused:', 'refused?:', 'PoolStats no longer gives'],
  ['a component loses a field', 'fade: number[];', '', 'Components.Mosaic.fade is gone'],
  ['a setting becomes read-only', ' repeat: number', ' readonly repeat: number', 'repeat can no longer be set'],
  ['a setting takes less', 'radius: number | undefined', 'radius: number', 'Stage.radius no longer takes'],
  ['a type needs another argument', 'Answer<Value>', 'Answer<Value, Fault>', 'requires 2 type argument'],
  ['a function needs another type argument', 'createPool<Name extends string', '$&, Key', 'createPool no longer'],
])('the API check fails when %s', (_, from, to, sentence) => {
  expect(breaksAfter('index', from, to)).toContain(sentence);
});

test.each([
  ['getTextureNode(): TextureNode;', '', 'getTextureNode is gone'],
  ['color: Node_2,', 'color: TextureNode,', 'MosaicNode(color) no longer takes'],
])('the API check fails when a class changes %s', (from, to, sentence) => {
  expect(breaksAfter('three', from, to)).toContain(sentence);
});

test.each([
  ['a function is added', 'export function clearPool', 'export function pushAll(world: World): void;\n$&'],
  ['an overload is added', 'export function clearPool', 'export function clearPool(world: World): void;\n$&'],
  ['an option is added', 'travel?: boolean;', '$& speed?: number;'],
  ['an option becomes optional', 'block: number |', 'block?: number |'],
  ['a union gains a member', "ColliderShape = 'plane'", '$& | { mesh: number[] }'],
  ['a union that results use gains a member', "AttributeType = 'f32'", "$& | 'f16'"],
  ['an argument takes more', 'entities?: Iterable<EntityId>)', 'entities?: EntityId | Iterable<EntityId>)'],
  ['an optional argument is added', 'seconds: number', '$&, scale?: number'],
  ['an argument is renamed', 'seconds: number', 'delta: number'],
  ['a function starts to give a result', 'seconds: number): void', 'seconds: number): number'],
  ['a handle gains a member', 'readonly steps: number;', '$& readonly alpha: number;'],
  ['a component gains a field', 'fade: number[];', '$& block: number[];'],
  ['a stage gains a parameter', 'viscosity: number;', '$& tension: number;'],
  ['a callback is given more', 'elapsed: number;', '$& isPaused: boolean;'],
  ['a hidden type is renamed', /SolverOptions/g, 'FixedStepOptions'],
  ['a type gains an argument with a default', 'Answer<Value>', 'Answer<Value, Fault = never>'],
  ['a constant becomes a function', /const printStage: (.*) => string/, 'function printStage$1: string'],
])('the API check passes when %s', (_, from, to) => {
  expect(breaksAfter('index', from, to)).toBe('');
});
