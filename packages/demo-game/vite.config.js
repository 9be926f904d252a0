import { defineConfig } from 'vite';
import { aliases } from '../../vite.aliases.js';

export default defineConfig({
  // Relative links let the built demo be served from any folder.
  base: './',
  resolve: { alias: aliases },
  // three is past the default limit, and so is Rapier, which comes with its one scene.
  build: { chunkSizeWarningLimit: 4500 },
});
