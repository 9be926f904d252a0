import { checkChoice, checkIdentifier, checkOptions, show, statePer } from '@tessera-ecs/core/internal';
import type { Resource } from '../../device/bind-groups.ts';
import type { Binding } from '../../device/kernel.ts';
import { isBuiltIn, isReserved } from '../../wgsl/names.ts';
import type { InputOptions, InputResource } from '../options.ts';
import { liveFields } from './live.ts';

export interface Inputs {
  bindings: Record<string, Binding>;
  live: Record<string, InputResource>;
}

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

export function describeInputs(owner: string, declared: Record<string, InputOptions>): Inputs {
  const label = (name: string): string => `${owner}: the input "${name}"`;
  const isFiltered = Object.values(declared).some((input) => input?.type === 'sampler');
  const bindings: Inputs['bindings'] = {};
  const accept = (name: string, resource: unknown): InputResource => {
    const isBuffer = typeof bindings[name][0] === 'string';
    if (typeof resource === 'object' && resource && 'label' in resource && 'mapAsync' in resource === isBuffer)
      return resource as InputResource;
    throw new Error(
      `${label(name)} is ${show(resource)}. Give a ${isBuffer ? 'GPUBuffer' : 'GPU texture, view or sampler'} for its ${bindings[name][1]}.`,
    );
  };
  const resources: Inputs['live'] = {};
  for (const [name, input] of Object.entries(declared)) {
    checkIdentifier(`${owner}: an input`, name);
    if (isReserved(name) || isBuiltIn(name) || ['me', 'params', 'time'].includes(name))
      throw new Error(`${label(name)} has a name that is taken in WGSL. Rename it.`);
    checkOptions(label(name), input, ['resource', 'type', 'access']);
    bindings[name] = bindingOf(label(name), input, isFiltered);
    resources[name] = accept(name, input.resource);
  }
  return { bindings, live: liveFields(`${owner}: inputs`, resources, accept) };
}

const viewOf = statePer((texture: GPUTexture) => texture.createView());

export const inputResources = ({ live }: Inputs): Resource[] =>
  Object.values(live).map((resource) => ('createView' in resource ? viewOf(resource) : resource));
