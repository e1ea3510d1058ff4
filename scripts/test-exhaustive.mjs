import { run } from './lib/run.mjs';
import { buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

installIfNeeded();
buildIfNeeded();
const env = { ...process.env, DRIFTLINE_EXHAUSTIVE: '1' };
run(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', 'test/conformance', 'test/faults', 'test/engine/keeping'],
  {
    env,
  },
);
