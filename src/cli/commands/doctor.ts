import type { Check } from '../../core/check.ts';
import { doctor as diagnose } from '../../engine/check.ts';
import { loadConfiguration } from '../config/files.ts';
import { wire } from '../config/wiring.ts';
import { createLogger } from '../logger.ts';
import { entranceFor } from '../server/entrance.ts';
import { print, printable, printJson } from '../terminal.ts';

const MARKS: Record<Check['status'], string> = { ok: '✓', warning: '!', failed: '✖' };

interface Options {
  state?: string[];
  config?: string;
  allowRepairs?: boolean;
  format: 'text' | 'json';
}

export async function doctor({ state, config, allowRepairs, format }: Options): Promise<void> {
  const file = loadConfiguration(config);
  // It refuses what `serve` would, such as a token that is missing or too short.
  entranceFor(file, {}, process.env, createLogger());
  const { subjects } = await diagnose({ ...wire(file, state), allowRepairs });
  process.exitCode = subjects.some(({ checks }) => checks.some(({ status }) => status === 'failed')) ? 1 : 0;
  if (format === 'json') return printJson({ schema: 1, configuration: file.name, subjects });

  print(
    file.name
      ? `${printable(file.name)} is valid.`
      : 'There is no configuration file, so the defaults hold. `driftline init` writes one.',
  );
  for (const { scope, name, checks } of subjects) {
    print(`\n${scope === 'source' ? 'Source' : 'Connection'} ${printable(name)}`);
    for (const { status, message } of checks) print(`  ${MARKS[status]} ${printable(message)}`);
  }
}
