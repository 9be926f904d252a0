import { contextOf, gridRoomOf, isWorld, reportError, statePer, statePerWorld } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';

/**
 * One world on one device. GPU objects are kept by this key and rebuilt from the world's descriptions when
 * missing, so a new device starts afresh.
 */
export interface Gpu {
  readonly world: World;
  readonly device: GPUDevice;
  /** What `settle` has to wait for. */
  readonly pending: Set<Promise<unknown>>;
}

const lossOf = statePer((device: GPUDevice) => {
  const loss: { info?: GPUDeviceLostInfo; told: WeakSet<Gpu> } = { told: new WeakSet() };
  device.lost.then((info) => Object.assign(loss, { info }));
  return loss;
});

const attachmentOf = statePerWorld((): { gpu?: Gpu } => ({}));

const CORE_WORKGROUP = 256;

/** Lets a world use the game's device. Several worlds may share one. */
export function attachDevice(world: World, device: GPUDevice): void {
  if (typeof device?.createBuffer !== 'function') {
    throw new Error('attachDevice needs a GPUDevice. Pass the result of `await adapter.requestDevice()`.');
  }
  if (device.limits.maxComputeInvocationsPerWorkgroup < CORE_WORKGROUP) {
    throw new Error(
      "attachDevice: this device has the limits of WebGPU's compatibility mode, and Tessera needs those of core WebGPU. " +
        "Request the adapter without featureLevel: 'compatibility'.",
    );
  }
  lossOf(device);
  gridRoomOf(world).bytes = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
  if (findGpu(world)?.device !== device) attachmentOf(world).gpu = { world, device, pending: new Set() };
}

export const findGpu = (world: World): Gpu | undefined => attachmentOf(world).gpu;

/** False once the world has another device, or has been disposed of. */
export const isCurrent = (gpu: Gpu): boolean => isWorld(gpu.world) && findGpu(gpu.world) === gpu;

export function gpuOf(world: World): Gpu {
  contextOf(world);
  const gpu = findGpu(world);
  if (!gpu) {
    throw new Error('This world has no device. Call attachDevice(world, device) or attachRenderer(world, renderer).');
  }
  return gpu;
}

/** Tells the game the first time that the answer is yes. */
export function isLost(gpu: Gpu): boolean {
  const { info, told } = lossOf(gpu.device);
  if (info && !told.has(gpu)) {
    told.add(gpu);
    const message = `The GPU device was lost (${info.message || info.reason}). Call attachDevice with a new one to go on.`;
    reportError(gpu.world, new Error(message));
  }
  return info !== undefined;
}

const faultsOf = statePer((_: Gpu) => new WeakMap<object, Set<string>>());

/** Tells `onError` of a part's fault, unless it has heard the same before, give or take the numbers. */
export function reportOnce(gpu: Gpu, part: object, error: Error): void {
  const faults = faultsOf(gpu).get(part) ?? new Set<string>();
  const kind = error.message.replace(/\d+/g, '');
  if (faults.has(kind)) return;
  faultsOf(gpu).set(part, faults.add(kind));
  reportError(gpu.world, error);
}

/** The part works again, so its next fault is news. */
export const forgetFaults = (gpu: Gpu, part: object): void => void faultsOf(gpu).delete(part);

/** Keeps one part's fault from stopping the frame. It is tried again in the next, and so comes back once mended. */
export function attempt(gpu: Gpu, part: object, work: () => void): void {
  try {
    work();
  } catch (error) {
    reportOnce(gpu, part, error as Error);
  }
}

/** Makes `settle` wait for some work, and sends its failure to `onError`. */
export function track(gpu: Gpu, work: Promise<unknown>): void {
  const tracked = work.catch((error) => reportError(gpu.world, error)).finally(() => gpu.pending.delete(tracked));
  gpu.pending.add(tracked);
}

/** Sends the GPU errors that `work` causes to `onError`, and not to the game's own handler on the device. */
export function guard<Result>(
  gpu: Gpu,
  doing: string,
  work: () => Result,
  filter: GPUErrorFilter = 'validation',
): Result {
  gpu.device.pushErrorScope(filter);
  try {
    return work();
  } finally {
    const verdict = gpu.device.popErrorScope().then((error) => {
      if (error) throw new Error(`The GPU failed while ${doing}: ${error.message}`);
    });
    track(gpu, verdict);
  }
}
