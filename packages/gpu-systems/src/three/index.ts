export { bindObject } from './bind-object.ts';
export { attachRenderer } from './renderer.ts';
