export { bindObject } from './bind-object.ts';
export { createGridHelper, type GridHelper, type GridHelperOptions } from './grid-helper.ts';
export { type MosaicNode, type MosaicNodeOptions, mosaic } from './mosaic-node.ts';
export { particleAttribute } from './particle-attribute.ts';
export { createParticleMesh, type ParticleMeshOptions } from './particle-mesh.ts';
export { attachRenderer } from './renderer.ts';
