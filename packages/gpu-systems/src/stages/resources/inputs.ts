import { checkChoice, checkEntries, checkOptions, isGiven, show, statePer } from '@tessera-ecs/core/internal';
import type { Bindable } from '../../device/bind-groups.ts';
import type { Binding } from '../../device/kernel.ts';
import { checkGlobalName } from '../../wgsl/names.ts';
import { liveFields } from '../live.ts';
import type { InputOptions, InputResource } from '../options.ts';
import type { Resource, ResourceKind } from './resource.ts';

export interface Inputs extends Resource {
  /** What the game sees and sets. */
  live: Record<string, InputResource>;
}

/** The game's own buffers, textures and samplers. */
export const inputs: ResourceKind<Inputs> = {
  options: ['inputs'],
  describe: ({ label }, given, old) =>
    old && !isGiven(given.inputs) ? old : describeInputs(label, checkEntries(`${label}: inputs`, given.inputs || {})),
};

const SAMPLED = /^texture_(?:depth_(\w+)|(\w+)<([fui])32>)$/;
const STORED = /^texture_storage_(\w+)<(\w+),(read|write|read_write)>$/;
const STORAGE_ACCESS = { read: 'read-only', write: 'write-only', read_write: 'read-write' } as const;
const SHAPES = ['1d', '2d', '2d-array', '3d', 'cube'] as const;

function bindingOf(what: string, { type, access = 'read' }: InputOptions, isFiltered: boolean): Binding {
  const refuse = (): never => {
    const examples = "'array<f32>', 'texture_2d<f32>' or 'texture_storage_2d<rgba8unorm, write>'";
    throw new Error(`${what} has the type ${show(type)}. Give a WGSL type, such as ${examples}.`);
  };
  if (typeof type !== 'string' || !/^[\w<>, ]+$/.test(type)) refuse();
  if (type === 'sampler') return [{ sampler: {} }, type];
  if (!type.startsWith('texture_')) {
    return [checkChoice(`${what}: access`, access, ['read', 'read_write', 'uniform']), type];
  }
  const dimensionOf = (shape: string) => checkChoice(`${what}: the texture's shape`, shape.replace('_', '-'), SHAPES);
  const [, storedShape, format, mode] = STORED.exec(type.replaceAll(' ', '')) ?? [];
  if (storedShape) {
    const storageTexture = { format: format as GPUTextureFormat, access: STORAGE_ACCESS[mode as 'read'] };
    return [{ storageTexture: { ...storageTexture, viewDimension: dimensionOf(storedShape) } }, type];
  }
  const [, depthShape, shape = depthShape, scalar] = SAMPLED.exec(type.replaceAll(' ', '')) ?? refuse();
  const sampleTypes = { f: isFiltered ? 'float' : 'unfilterable-float', u: 'uint', i: 'sint' } as const;
  return [{ texture: { viewDimension: dimensionOf(shape), sampleType: sampleTypes[scalar as 'f'] ?? 'depth' } }, type];
}

function refuseThreeTexture(what: string, given: unknown): void {
  if (Object(given).isTexture)
    throw new Error(`${what} is one of three's textures. Give textureInput(renderer, texture).`);
}

function checkResource(what: string, [access, type]: Binding, resource: unknown): InputResource {
  const isBuffer = typeof access === 'string';
  const given = Object(resource);
  refuseThreeTexture(what, given);
  if ('resource' in given)
    throw new Error(`${what} is a whole input. Give its \`resource\`, or swap it with replaceStage.`);
  if (!('label' in given) || 'mapAsync' in given !== isBuffer) {
    const wanted = isBuffer ? 'GPUBuffer' : 'GPU texture, view or sampler';
    throw new Error(`${what} is ${show(resource)}. Give a ${wanted} for its ${type}.`);
  }
  const format = isBuffer ? undefined : access.storageTexture?.format;
  if (format && 'format' in given && given.format !== format) {
    throw new Error(`${what} is a texture of ${given.format}, and its type says ${format}. Make them agree.`);
  }
  return given;
}

function describeInputs(owner: string, declared: [string, InputOptions][]): Inputs {
  const label = (name: string): string => `${owner}: the input "${name}"`;
  const isFiltered = declared.some(([, input]) => input?.type === 'sampler');
  const bindings: Record<string, Binding> = {};
  const accept = (name: string, resource: unknown): InputResource =>
    checkResource(label(name), bindings[name], resource);
  const resources: Inputs['live'] = {};
  for (const [name, input] of declared) {
    checkGlobalName(`${owner}: the input`, name);
    for (const given of [input, input?.resource]) refuseThreeTexture(label(name), given);
    checkOptions(label(name), input, ['resource', 'type', 'access']);
    bindings[name] = bindingOf(label(name), input, isFiltered);
    resources[name] = accept(name, input.resource);
    // A getter follows an object that its owner replaces, as three does a texture that is resized.
    if (Object.getOwnPropertyDescriptor(input, 'resource')?.get) {
      const set = (value: InputResource) => Object.defineProperty(resources, name, { value, writable: true });
      Object.defineProperty(resources, name, { get: () => accept(name, input.resource), set });
    }
  }
  return {
    live: liveFields(`${owner}: inputs`, resources, accept),
    declare(context) {
      if (declared.length > 0) context.untrusted = () => Object.values(resources);
      for (const [name, binding] of Object.entries(bindings)) {
        const kind = binding[0] === 'uniform' ? '`reads` and uniform inputs' : 'events and buffer inputs';
        const viewOf = statePer((texture: GPUTexture) => texture.createView(viewFor(binding)));
        const find = (resource: InputResource): Bindable => ('createView' in resource ? viewOf(resource) : resource);
        context.bindings.bind(name, binding, () => find(resources[name]), kind);
      }
      return '';
    },
  };
}

function viewFor([layout]: Binding): GPUTextureViewDescriptor {
  const { storageTexture, texture } = layout as Exclude<Binding[0], string>;
  if (storageTexture) return { dimension: storageTexture.viewDimension, mipLevelCount: 1 };
  return { dimension: texture?.viewDimension, aspect: texture?.sampleType === 'depth' ? 'depth-only' : 'all' };
}
