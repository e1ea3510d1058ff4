import { availableParallelism, cpus, totalmem } from 'node:os';
import { akamai } from './cases/akamai.ts';
import { badDay } from './cases/bad-day.ts';
import { browsers } from './cases/browsers.ts';
import { checkScale } from './cases/check-scale.ts';
import { code } from './cases/code.ts';
import { comparing } from './cases/comparing.ts';
import { configuration } from './cases/configuration.ts';
import { fastly } from './cases/fastly.ts';
import { feed } from './cases/feed.ts';
import { fleetPage, fleetQueries } from './cases/fleet-page.ts';
import { patch } from './cases/patch.ts';
import { frontDoor, richService } from './cases/recorded.ts';
import { soak } from './cases/soak.ts';
import type { Figure } from './rig/figures.ts';

const CASES: Record<string, () => Promise<Figure[]>> = {
  fastly,
  'rich-service': richService,
  akamai,
  'front-door': frontDoor,
  'check-scale': checkScale,
  comparing,
  code,
  patch,
  configuration,
  'fleet-page': fleetPage,
  'fleet-queries': fleetQueries,
  feed,
  browsers,
  'bad-day': badDay,
  soak,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
if (names.some((name) => !Object.hasOwn(CASES, name))) {
  console.error(`Choose from: ${Object.keys(CASES).join(', ')}.`);
  process.exit(1);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}`);
for (const name of names) {
  console.log(`\n${name}`);
  for (const { what, value, unit, target } of (await CASES[name]?.()) ?? []) {
    const amount = value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 2 : 0 });
    const verdict = target ? `${target.isMet ? 'met' : 'MISSED'}: ${target.words}` : '';
    console.log(`  ${what.padEnd(66)} ${amount.padStart(8)} ${unit.padEnd(5)} ${verdict}`.trimEnd());
    if (target?.isMet === false) process.exitCode = 2;
  }
}
