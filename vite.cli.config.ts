import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  publicDir: false,
  // Whatever is not a runtime dependency, such as the demo's msw, is bundled.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    // One folder, so that every chunk finds the page at ../app.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
