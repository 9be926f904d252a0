import { reportError, throwUnseenError } from '@tessera-ecs/core/internal';
import { createWorld } from 'bitecs';
import { onError } from 'tessera-ecs/core';
import { afterAll, afterEach, expect, test, vi } from 'vitest';

const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
afterEach(() => logged.mockClear());
afterAll(() => logged.mockRestore());

const fault = new Error('out of memory');

test('every handler of the world hears an error, and neither the console nor another world does', () => {
  const world = createWorld();
  const [first, second, elsewhere] = [vi.fn(), vi.fn(), vi.fn()];
  onError(world, first);
  onError(world, second);
  onError(createWorld(), elsewhere);
  reportError(world, fault);
  expect([first, second, elsewhere, logged].map(({ mock }) => mock.calls)).toEqual([[[fault]], [[fault]], [], []]);
});

test('once the last handler is removed, errors go to the console', () => {
  const world = createWorld();
  const handler = vi.fn();
  onError(world, handler)();
  reportError(world, fault);
  expect([handler.mock.calls, logged.mock.calls]).toEqual([[], [[fault]]]);
});

test('the first error is thrown to whoever settles next, once', () => {
  const world = createWorld();
  reportError(world, fault);
  reportError(world, new Error('a consequence'));
  expect(() => throwUnseenError(world)).toThrow(fault);
  expect(() => throwUnseenError(world)).not.toThrow();
});

test('a handler that throws goes to the console, and the others still hear', () => {
  const world = createWorld();
  const [thrown, later] = [new Error('in the handler'), vi.fn()];
  onError(world, () => {
    throw thrown;
  });
  onError(world, later);
  reportError(world, fault);
  expect([later.mock.calls, logged.mock.calls]).toEqual([[[fault]], [[thrown]]]);
  expect(() => onError(world, 5)).toThrow('onError: the handler is 5. Give a function.');
});
