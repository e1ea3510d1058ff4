import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig, type Plugin } from 'vite';
import app from './vite.config.ts';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** A service worker controls only its own folder, so these go beside the page, under their own names. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  generateBundle() {
    for (const file of ['src/static-demo/service-worker.js', 'node_modules/msw/lib/mockServiceWorker.js']) {
      this.emitFile({ type: 'asset', fileName: basename(file), source: readFileSync(pathOf(file)) });
    }
  },
};

/** Vite would swap a Node module for an empty one and only warn. */
const refuseNodeModules: Plugin = {
  name: 'refuse-node-modules',
  enforce: 'pre',
  resolveId(id, importer) {
    // web-tree-sitter asks for them only once it has found itself in Node.
    if (importer?.includes('/node_modules/web-tree-sitter/')) return;
    if (isBuiltin(id)) this.error(`${importer} imports ${id}, which a browser does not have.`);
  },
};

export default defineConfig(
  mergeConfig(
    { ...app, html: {} },
    {
      root: pathOf('src/static-demo'),
      publicDir: pathOf('public'),
      base: './',
      plugins: [serviceWorker],
      // web-tree-sitter has an `eval` for grammars that embed JavaScript, which HCL's does not.
      worker: { format: 'es', plugins: () => [refuseNodeModules], rolldownOptions: { checks: { eval: false } } },
      build: { outDir: pathOf('dist-demo'), emptyOutDir: true, chunkSizeWarningLimit: 2000 },
    },
  ),
);
