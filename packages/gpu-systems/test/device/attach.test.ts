import { createWorld } from 'bitecs';
import { attachDevice, settle } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createGpuWorld } from '../support/device.ts';

test('a world with nothing in it settles', async () => {
  await expect(settle(createGpuWorld())).resolves.toBeUndefined();
});

test('a world without a device says how to give it one', async () => {
  await expect(settle(createWorld())).rejects.toThrow(/no device.*attachDevice/);
  expect(() => attachDevice(createWorld(), Promise.resolve())).toThrow(/needs a GPUDevice/);
});

test('a device in compatibility mode is refused', () => {
  const weak = { createBuffer() {}, limits: { maxComputeInvocationsPerWorkgroup: 128 } };
  expect(() => attachDevice(createWorld(), weak)).toThrow(/compatibility mode/);
});
