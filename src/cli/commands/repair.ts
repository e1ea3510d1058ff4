import { setTimeout as sleep } from 'node:timers/promises';
import { Affected } from '../../api/belonging.ts';
import { Failure } from '../../core/failure.ts';
import { isHalted, Repair } from '../../core/repair/repair.ts';
import { type Client, type ClientOptions, clientFor } from '../client.ts';
import { requestFor, requireAsWished, type Wish } from '../repair/choose.ts';
import { consentTo, type Given, Prompter } from '../repair/consent.ts';
import { describePlan, describeResult, progressLines } from '../repair/wording.ts';
import { print, printable, printJson } from '../terminal.ts';

const FOLLOW_EVERY_MS = 250;

interface Options extends ClientOptions, Wish, Given {
  undo?: string;
  continue?: string;
  abandon?: string;
  dryRun?: boolean;
  format: 'text' | 'json';
}

export async function repair(service: string | undefined, options: Options): Promise<void> {
  if ([service, options.undo, options.continue, options.abandon].filter((given) => given !== undefined).length !== 1)
    throw new Failure('Name a service, or give one of --undo, --continue and --abandon.');
  const { allowRepairs, dryRun, format } = options;
  // A dry run confirms nothing, so it needs no leave to write.
  const client = await clientFor({ ...options, allowRepairs: allowRepairs || dryRun });
  const prompter = new Prompter();
  const say = format === 'json' ? aside : print;
  try {
    const opened = await open(client, service, options);
    const ended = opened && (options.abandon ? opened : await carryOut(client, opened, options, { prompter, say }));
    if (format === 'json') printJson({ schema: 1, repair: ended ?? null });
    else if (!ended) print(options.path ? 'Nothing differs at those paths.' : 'There is nothing to repair.');
    else if (!dryRun) print(`\n${describeResult(ended)}`);
    process.exitCode = exitCodeOf(ended, options);
  } finally {
    prompter.close();
    await client.close();
  }
}

async function open(client: Client, service: string | undefined, options: Options): Promise<Repair | undefined> {
  if (options.undo) return act(client, options.undo, 'undo');
  if (options.continue) return act(client, options.continue, 'check');
  if (options.abandon) return act(client, options.abandon, 'cancel', { reason: options.reason });
  const request = await requestFor(client, service ?? '', options);
  return request && client.call(Repair, '/repairs', request);
}

async function carryOut(
  client: Client,
  opened: Repair,
  options: Options,
  { prompter, say }: { prompter: Prompter; say(text: string): void },
): Promise<Repair> {
  say(describePlan(opened, await client.call(Affected, `/repairs/${opened.id}/affected`)));
  const told = new Set<string>();
  let repair = opened.status === 'running' && !options.dryRun ? await follow(client, opened, told) : opened;
  try {
    if (!options.undo && !options.continue) requireAsWished(repair, options);
    if (options.dryRun) return repair;
    if (repair.blocker) throw new Failure(repair.blocker);
    while (repair.status === 'prepared' || isHalted(repair)) {
      if (repair.message) aside(printable(repair.message));
      const consent = await consentTo(repair, options, prompter);
      if (!consent) return repair.status === 'prepared' ? await act(client, repair.id, 'cancel') : repair;
      repair = await follow(client, await act(client, repair.id, 'confirm', consent), told);
      if (options.yes) break;
    }
    return repair;
  } finally {
    // Left prepared, it could be confirmed by someone who never saw it.
    if (repair.status === 'prepared') await cancelIfPrepared(client, repair.id).catch(() => undefined);
  }
}

async function cancelIfPrepared(client: Client, id: string): Promise<void> {
  if ((await client.call(Repair, `/repairs/${id}`)).status === 'prepared') await act(client, id, 'cancel');
}

async function follow(client: Client, started: Repair, told: Set<string>): Promise<Repair> {
  for (let repair = started; ; repair = await client.call(Repair, `/repairs/${repair.id}`)) {
    for (const line of progressLines(repair)) if (!told.has(line) && told.add(line)) aside(printable(line));
    if (repair.status !== 'running') return repair;
    await sleep(FOLLOW_EVERY_MS);
  }
}

function act(
  client: Client,
  id: string,
  action: 'undo' | 'check' | 'cancel' | 'confirm',
  body: object = {},
): Promise<Repair> {
  return client.call(Repair, `/repairs/${encodeURIComponent(id)}/${action}`, body);
}

function aside(text: string): void {
  process.stderr.write(`${text}\n`);
}

function exitCodeOf(ended: Repair | undefined, { dryRun, abandon }: Options): 0 | 1 | 2 | 3 {
  if (!ended || (ended.status === 'succeeded' && !abandon)) return 0;
  if (abandon) return ended.status === 'abandoned' || ended.status === 'cancelled' ? 0 : 1;
  if (dryRun) return ended.blocker ? 1 : 2;
  return isHalted(ended) || ended.status === 'requested' ? 3 : 1;
}
