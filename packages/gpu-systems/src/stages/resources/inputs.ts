import {
  checkChoice,
  checkEntries,
  checkIdentifier,
  checkOptions,
  isGiven,
  show,
  statePer,
} from '@tessera-ecs/core/internal';
import type { Bindable } from '../../device/bind-groups.ts';
import type { Binding } from '../../device/kernel.ts';
import { isBuiltIn, isReserved } from '../../wgsl/names.ts';
import { liveFields } from '../live.ts';
import type { InputOptions, InputResource } from '../options.ts';
import type { Resource, ResourceKind } from './resource.ts';

interface Inputs extends Resource {
  /** What the game sees and sets. */
  live: Record<string, InputResource>;
}

/** The game's own buffers, textures and samplers. */
export const inputs: ResourceKind<Inputs> = {
  options: ['inputs'],
  describe: ({ label }, given, old) =>
    old && !isGiven(given.inputs) ? old : describeInputs(label, checkEntries(`${label}: inputs`, given.inputs || {})),
};

const TEXTURE = /^texture_(?:depth_(\w+)|(\w+)<([fui])32>)$/;

function bindingOf(what: string, { type, access = 'read' }: InputOptions, isFiltered: boolean): Binding {
  if (typeof type !== 'string' || !/^[\w<>, ]+$/.test(type)) {
    throw new Error(`${what} has the type ${show(type)}. Give a WGSL type, such as 'array<f32>' or 'texture_2d<f32>'.`);
  }
  if (type === 'sampler') return [{ sampler: {} }, type];
  if (!type.startsWith('texture_'))
    return [checkChoice(`${what}: access`, access, ['read', 'read_write', 'uniform']), type];
  const [, depthShape, shape = depthShape, scalar] = TEXTURE.exec(type) ?? [];
  const dimension = checkChoice(`${what}: the texture's shape`, shape?.replace('_', '-'), [
    '1d',
    '2d',
    '2d-array',
    '3d',
    'cube',
  ]);
  const sampleTypes = { f: isFiltered ? 'float' : 'unfilterable-float', u: 'uint', i: 'sint' } as const;
  return [{ texture: { viewDimension: dimension, sampleType: sampleTypes[scalar as 'f'] ?? 'depth' } }, type];
}

function describeInputs(owner: string, declared: [string, InputOptions][]): Inputs {
  const label = (name: string): string => `${owner}: the input "${name}"`;
  const isFiltered = declared.some(([, input]) => input?.type === 'sampler');
  const bindings: Record<string, Binding> = {};
  const accept = (name: string, resource: unknown): InputResource => {
    const isBuffer = typeof bindings[name][0] === 'string';
    if (typeof resource === 'object' && resource && 'label' in resource && 'mapAsync' in resource === isBuffer)
      return resource as InputResource;
    throw new Error(
      `${label(name)} is ${show(resource)}. Give a ${isBuffer ? 'GPUBuffer' : 'GPU texture, view or sampler'} for its ${bindings[name][1]}.`,
    );
  };
  const resources: Inputs['live'] = {};
  for (const [name, input] of declared) {
    checkIdentifier(`${owner}: an input`, name);
    if (isReserved(name) || isBuiltIn(name) || ['me', 'params', 'time'].includes(name))
      throw new Error(`${label(name)} has a name that is taken in WGSL. Rename it.`);
    checkOptions(label(name), input, ['resource', 'type', 'access']);
    bindings[name] = bindingOf(label(name), input, isFiltered);
    resources[name] = accept(name, input.resource);
  }
  return {
    live: liveFields(`${owner}: inputs`, resources, accept),
    declare(context) {
      if (declared.length > 0) context.untrusted = () => Object.values(resources);
      for (const [name, binding] of Object.entries(bindings)) {
        const kind = binding[0] === 'uniform' ? '`reads` and uniform inputs' : 'events and buffer inputs';
        context.bindings.bind(name, binding, () => bindable(resources[name]), kind);
      }
      return '';
    },
  };
}

const viewOf = statePer((texture: GPUTexture) => texture.createView());

const bindable = (resource: InputResource): Bindable => ('createView' in resource ? viewOf(resource) : resource);
