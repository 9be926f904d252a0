import { statePer, statePerWorld } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { positionLocal } from 'three/tsl';
import type { Material, Mesh, Node, NodeMaterial } from 'three/webgpu';
import { warpNodesOf } from './warp-node.ts';

const originals = new WeakMap<Material, Material>();

const originalOf = (material: Material): Material => originals.get(material) ?? material;

/**
 * The game's material with another `positionNode`, which is all that three's shadows and overrides take of a vertex
 * shader. A copy would miss the game's later changes, and changing the material would bend its other meshes.
 */
function createView(material: Material, warped: (next: Node) => Node): Material {
  const own = material as Partial<NodeMaterial> & Material;
  const positionNode = (): Node => warped(own.positionNode ?? positionLocal);
  const overrides: Record<string | symbol, () => unknown> = Object.assign(Object.create(null), {
    positionNode,
    castShadowPositionNode: () => own.castShadowPositionNode && warped(own.castShadowPositionNode),
    customProgramCacheKey: () => () => `${material.customProgramCacheKey()} ${positionNode().id}`,
    clone: () => () => material.clone(),
    toJSON: () => material.toJSON.bind(material),
  });
  const view = new Proxy(material, {
    get: (_, key) => (overrides[key] ? overrides[key]() : Reflect.get(material, key)),
    set: (_, key, value) => Reflect.set(material, key, value),
    // three makes a node material of a classic one by copying its keys.
    ownKeys: () => [...new Set([...Reflect.ownKeys(material), 'positionNode'])],
    getOwnPropertyDescriptor: (_, key) =>
      Reflect.getOwnPropertyDescriptor(material, key) ??
      (key === 'positionNode' ? { enumerable: true, configurable: true, writable: true } : undefined),
  });
  originals.set(view, material);
  return view;
}

const viewsOf = /* @__PURE__ */ statePerWorld((world) => {
  const warped = warpNodesOf(world);
  return statePer((material: Material) => createView(material, warped));
});

/** Any material that the mesh has or is given is drawn warped, until the function that this returns is called. */
export function warpMaterials(world: World, mesh: Mesh): () => void {
  const viewOf = viewsOf(world);
  const warped = (material: Material): Material => material && viewOf(originalOf(material));
  let given = mesh.material;
  let shown = given;
  const set = (material: Mesh['material']): void => {
    given = material;
    shown = Array.isArray(material) ? [...material] : warped(material);
  };
  // The game may have put another into the array.
  const get = (): Mesh['material'] => (Array.isArray(shown) ? Object.assign(shown, shown.map(warped)) : shown);
  set(given);
  Object.defineProperty(mesh, 'material', { get, set, enumerable: true, configurable: true });

  const plain = (): Mesh['material'] => (Array.isArray(shown) ? shown.map(originalOf) : originalOf(shown));
  const { frustumCulled, clone } = mesh;
  // Only the GPU knows where it is.
  mesh.frustumCulled = false;
  mesh.clone = (recursive) => Object.assign(clone.call(mesh, recursive), { material: plain(), frustumCulled });

  return () => {
    const last = plain();
    const value = Array.isArray(given) ? Object.assign(given, last, { length: (last as Material[]).length }) : last;
    Object.defineProperty(mesh, 'material', { value, writable: true });
    mesh.frustumCulled = frustumCulled;
    Reflect.deleteProperty(mesh, 'clone');
    if (mesh.clone !== clone) mesh.clone = clone;
  };
}
