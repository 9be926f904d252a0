export { attachRenderer } from './renderer.ts';
