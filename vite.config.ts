import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // The proxy makes these absolute, under whatever sub-path it serves.
  base: './',
  plugins: [react(), tailwindcss()],
  // The proxy replaces this placeholder with a fresh nonce on every request.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: 'dist/app',
    // The content security policy allows no fonts from data: URLs.
    assetsInlineLimit: 0,
    // React is a third of the page's code, and changes far less often than the rest.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'react', test: /node_modules[\\/](react|react-dom|scheduler)[\\/]/ },
            // A shared chunk runs before the entry, so only this keeps csp.ts ahead of every schema.
            { name: 'zod', test: /node_modules[\\/]zod[\\/]|app[\\/]lib[\\/]csp\.ts/ },
            // Left alone, what the first screen shares with the others becomes thirty files.
            {
              name: 'first-screen',
              tags: ['$initial'],
              test: (id) => !/(\.html|main\.tsx|preload-polyfill.*)$/.test(id),
            },
          ],
        },
      },
    },
  },
});
