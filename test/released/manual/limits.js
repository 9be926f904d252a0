// The snippets of docs/limits.md, between imports and exports.
import { createWorld } from 'bitecs';
import { attachDevice, onError, requiredLimits } from 'tessera-ecs';

const adapter = await navigator.gpu.requestAdapter();
const roomy = await adapter.requestDevice({ requiredLimits: requiredLimits(adapter) });
const world = createWorld();
attachDevice(world, roomy);
onError(world, (error) => console.log(error.message));

export { adapter, roomy, world };
