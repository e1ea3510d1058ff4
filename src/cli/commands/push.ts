import { z } from 'zod';
import { PushReceipt, SourcesView } from '../../api/sources.ts';
import { explain, Failure } from '../../core/failure.ts';
import { count } from '../../core/text/words.ts';
import { requireFileName } from '../../engine/refusal.ts';
import { isPlan } from '../../engine/states/resources.ts';
import { readFileBytes } from '../../sources/file/file-source.ts';
import { remoteClient } from '../client.ts';
import { isPullRequest } from '../pull-request.ts';
import { print, warn } from '../terminal.ts';

interface Options {
  server: string;
  force?: boolean;
  refreshed?: boolean;
  proposal?: boolean;
}

export async function push(
  name: string,
  file: string,
  { server, force, refreshed, proposal = isPullRequest(process.env) }: Options,
): Promise<void> {
  requireFileName(name);
  const token = process.env.DRIFTLINE_PUSH_TOKEN;
  if (!token) throw new Failure("Set DRIFTLINE_PUSH_TOKEN to a push source's token, or to an operator's.");
  const { call } = remoteClient(server, token);
  const bytes = await readFileBytes(file).catch((error) => {
    throw new Failure(`${file}: ${explain(error)}`);
  });
  const flags = Object.entries({ force, refreshed, proposal }).flatMap(([flag, isSet]) =>
    isSet ? `${flag}=true` : [],
  );
  const path = `/states/${encodeURIComponent(name)}${flags.length > 0 ? `?${flags.join('&')}` : ''}`;
  const answer = await call(z.union([SourcesView, PushReceipt]), path, bytes);
  const kept =
    'sources' in answer ? answer.sources.flatMap(({ states }) => states).find((one) => one.name === name) : answer;
  for (const warning of kept?.warnings ?? []) warn(warning);
  const wasPlan = isPlan({ format: kept?.format ?? '' });
  if (wasPlan) {
    warn('A push does not look for hazards in a plan. To stop one that has any, run `driftline review`.');
    if (proposal)
      warn('The plan is taken as a proposal, so it says nothing of the types that Driftline does not read.');
  }
  print(`Pushed ${name}, with ${count(kept?.supportedCount ?? 0, 'supported resource')}.`);
  if (wasPlan && !proposal) print('Any other CDN types that it reports on show in the fleet, under that name.');
}
