// Gives Node the `navigator.gpu` that a browser has.
import { create } from 'webgpu';

globalThis.navigator ??= {};
navigator.gpu = create([]);
// Dawn keeps the event loop alive.
await import('./first-steps.js');
process.exit();
