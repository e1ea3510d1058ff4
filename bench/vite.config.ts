import { defineConfig, mergeConfig } from 'vite';
import command from '../vite.cli.config.ts';

/** Built as the command is, so that what runs in the benchmark's own process runs as fast as it does there. */
export default mergeConfig(
  command,
  defineConfig({
    ssr: { external: ['@playwright/test'] },
    build: {
      outDir: 'dist-bench',
      rolldownOptions: {
        input: {
          main: 'bench/main.ts',
          'simulators-main': 'bench/rig/simulators-main.ts',
          'unbudgeted-check': 'bench/rig/unbudgeted-check.ts',
          'parser-worker': 'src/cli/parser-worker.ts',
        },
      },
    },
  }),
);
