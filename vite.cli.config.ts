import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  publicDir: false,
  // Whatever is not a runtime dependency is bundled: the demo's msw, and zod and yaml, whose many files are slow to load.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      // web-tree-sitter has an `eval` for grammars that embed JavaScript, which HCL's does not.
      checks: { eval: false },
      input: { main: 'src/cli/main.ts', 'parser-worker': 'src/cli/parser-worker.ts' },
      // One folder, so that every chunk finds the page at ../app and the parser's thread beside it.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
