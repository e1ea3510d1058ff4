import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { succeed } from '../rig/command.ts';
import { atMost, type Figure, msFor, noted } from '../rig/figures.ts';
import { withSite } from '../rig/site.ts';

const CHECK = fileURLToPath(new URL('unbudgeted-check.js', import.meta.url));

const Report = z.object({ resources: z.array(z.object({ status: z.literal('in-sync') })) });

/** Each resource is a whole Fastly service, which is the most work that one can be. */
export async function checkScale(): Promise<Figure[]> {
  const [small, large] = [await checkOf(1000), await checkOf(10_000)];
  return [
    noted('check of 1,000 resources', small.ms / 1000, 's'),
    noted('check of 10,000 resources', large.ms / 1000, 's'),
    atMost(12, 'How much longer', large.ms / small.ms, 'times'),
    atMost(500, 'Peak memory', large.megabytes, 'MB'),
  ];
}

function checkOf(count: number): Promise<{ ms: number; megabytes: number }> {
  return withSite(async (site) => {
    await site.ask('configure', { latencyMs: 0 });
    await site.ask('createServices', count, site.cwd);
    let kilobytes = 0;
    const ms = await msFor(async () => {
      kilobytes = Number(await succeed(process.execPath, [CHECK], site));
    });
    const { resources } = Report.parse(JSON.parse(readFileSync(join(site.cwd, 'report.json'), 'utf8')));
    if (resources.length !== count) throw new Error(`The report has ${resources.length} of ${count} resources.`);
    return { ms, megabytes: (kilobytes * 1024) / 1e6 };
  });
}
