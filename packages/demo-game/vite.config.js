import { defineConfig } from 'vite';
import { aliases } from '../../vite.aliases.js';

export default defineConfig({
  // Relative links let the built demo be served from any folder.
  base: './',
  resolve: { alias: aliases },
  // three alone is past the default limit.
  build: { chunkSizeWarningLimit: 1200 },
});
