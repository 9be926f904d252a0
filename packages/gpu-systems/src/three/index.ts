export { type FitMosaicOptions, fitMosaic } from './fit/fit-mosaic.ts';
export { createGridHelper, type GridHelper, type GridHelperOptions } from './grid-helper.ts';
export { meshShape } from './mesh-shape.ts';
export { type MosaicNode, type MosaicNodeOptions, mosaic } from './nodes/mosaic-node.ts';
export { bindObject } from './objects/bind-object.ts';
export { type ParticleAttributeOptions, particleAttribute } from './particle-attribute.ts';
export { createParticleMesh, type ParticleMeshOptions } from './particle-mesh.ts';
export { attachRenderer } from './renderer.ts';
export { type TextureInputOptions, textureInput } from './texture-input.ts';
