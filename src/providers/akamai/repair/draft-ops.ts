// The ops that make a new version.

import { Cache } from '../../../core/cache.ts';
import { compare } from '../../../core/diff/compare.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type Done, type Probe, StepRefused } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import type { Payload } from '../../../http/gateway.ts';
import { doneIf, type Op, op, unclearVersion, type WriteContext } from '../../kit/write/ops.ts';
import { type AkamaiClient, pathOf, queryOf, VALIDATION_MS } from '../api/client.ts';
import { bodyOf, describeProblem } from '../api/errors.ts';
import { versionIn } from '../api/links.ts';
import { Saved } from '../api/schemas.ts';
import { contentOf } from '../fields/content.ts';
import { isUnset, writable } from '../fields/raw-hostnames.ts';
import { CONTENT } from '../fields/tables.ts';
import { LISTS, type RawRule } from '../tree/raw.ts';
import { type DraftIntent, INTENTS, type IntentOf } from './intents.ts';
import { type Content, wantedFor } from './wanted.ts';

type Field = 'rules' | 'hostnames';
type DraftOp = 'create-version' | 'try-rules' | 'write-rules' | 'write-hostnames' | 'read-back';

export function draftOps(client: AkamaiClient, { writer, mask, unmask }: WriteContext): Record<DraftOp, Op> {
  // The base is frozen and the source is checked against its hash, so one read of each serves the whole repair.
  const plans = new Cache<{ base: Content; wanted: Content }>();
  const planOf = (intent: DraftIntent): ReturnType<typeof wantedFor> =>
    plans.get(intent.id, () => wantedFor(intent, { read: (version) => read(intent, version), mask, unmask }));

  async function read(intent: DraftIntent, version: number): Promise<Content> {
    const [tree, listed] = await Promise.all([
      client.rules(intent, version),
      intent.hasHostnames ? client.hostnames(intent, version) : undefined,
    ]);
    return { tree, hostnames: listed && { etag: listed.etag, items: listed.hostnames.items } };
  }

  async function create(intent: IntentOf<'create-version'>): Promise<Done> {
    const json = {
      createFromVersion: intent.version,
      createFromVersionEtag: (await client.version(intent, intent.version))?.etag,
    };
    const payload = { query: queryOf(intent), json, timeoutMs: VALIDATION_MS };
    const version = versionIn(await writer.write('POST', pathOf(intent, 'versions'), payload));
    return { outputs: { version }, note: `The new version is v${version}.` };
  }

  async function save(intent: DraftIntent, field: Field, { isDryRun = false } = {}): Promise<Done> {
    const { base, wanted } = await planOf(intent);
    const draft = await read(intent, intent.version);
    const foreign = unlike(base, draft, mask, field);
    if (foreign)
      throw new StepRefused(`Someone edited v${intent.version} meanwhile (${foreign}), so it is left to them.`);

    const { ruleFormat = 'latest' } = draft.tree;
    const etag = field === 'rules' ? draft.tree.etag : draft.hostnames?.etag;
    if (!etag)
      throw new StepRefused(`Akamai gave no etag for the ${field}, and without one a write may undo someone's edit.`);
    // Empty notes are sent only to clear some.
    const comments = wanted.tree.comments || (draft.tree.comments ? '' : undefined);
    const { json, query, headers }: Payload =
      field === 'hostnames'
        ? { json: wanted.hostnames?.items, query: { validateHostnames: 'true' } }
        : {
            json: { rules: wanted.tree.rules, comments },
            // Validating a tree can take minutes, and the dry run has done it.
            query: { validateRules: String(isDryRun), dryRun: String(isDryRun) },
            headers: { 'content-type': `application/vnd.akamai.papirules.${ruleFormat}+json` },
          };
    const answer = await writer.write('PUT', pathOf(intent, 'versions', intent.version, field), {
      json,
      query: { ...queryOf(intent), ...query },
      headers: { ...headers, 'if-match': `"${etag}"` },
      timeoutMs: VALIDATION_MS,
    });
    if (answer.status === 412)
      throw new StepRefused(`Someone edited v${intent.version} meanwhile, so it is left to them.`);
    // Akamai saves a broken tree and answers 200.
    const errors = bodyOf(answer, Saved, `save the ${field} of v${intent.version}`).errors ?? [];
    if (errors.length > 0)
      throw new StepRefused(
        `Akamai finds the restored ${field} invalid, so nothing was activated: ${errors.slice(0, 3).map(describeProblem).join('; ')}.`,
      );
    return {};
  }

  async function probeSaved(intent: DraftIntent, field?: Field): Promise<Probe> {
    const unexpected = unlike((await planOf(intent)).wanted, await read(intent, intent.version), mask, field);
    return doneIf(
      !unexpected,
      `v${intent.version} is not as planned, so it goes no further. These differ: ${unexpected}.`,
    );
  }

  const saving = (field: Field): Op =>
    op(INTENTS[`write-${field}`], {
      send: (intent) => save(intent, field),
      probe: (intent) => probeSaved(intent, field),
    });

  return {
    'create-version': op(INTENTS['create-version'], {
      send: create,
      async probe(intent) {
        const versions = (await client.versions(intent)).map(({ version }) => version);
        return unclearVersion(versions.filter((version) => version > intent.latest));
      },
    }),
    'try-rules': op(INTENTS['try-rules'], {
      send: (intent) => save(intent, 'rules', { isDryRun: true }),
      probe: async () => doneIf(false, 'The validation gave no answer.'),
    }),
    'write-rules': saving('rules'),
    'write-hostnames': saving('hostnames'),
    'read-back': op(INTENTS['read-back'], { probe: (intent) => probeSaved(intent) }),
  };
}

/** Where two contents differ, by path alone. Empty when they do not. */
function unlike(expected: Content, found: Content, mask: Mask, field?: Field): string {
  const [a, b] = [expected, found].map(({ tree, hostnames }) => contentOf(tree, hostnames?.items, mask));
  if (!a || !b) return '';
  const { differences, cosmetic } = compare(CONTENT, a, b);
  const paths = [...differences, ...cosmetic.filter(isWrittenByPerson)]
    .filter(({ path }) => !field || path[0] === field)
    .map(({ path }) => formatPath(path));
  const lost = (): string[] => lostKeys(expected, found, field).map((key) => `${key}, which is gone`);
  return (paths.length > 0 ? paths : lost()).slice(0, 3).join(', ');
}

/** Akamai fills in the other cosmetic fields itself. These show that someone is working on the draft. */
function isWrittenByPerson({ path }: Difference): boolean {
  return path.at(-1) === '(comments)' || (path.at(-1) === '(description)' && path.at(-3) === 'variables');
}

/** What no comparison looks at is sent back, and Akamai must have kept it. Only these it may fill in or leave out. */
const OWN_KEYS = ['uuid', 'templateUuid', 'templateLink', 'criteriaMustSatisfy', 'edgeHostnameId', 'cnameType'];

/** The keys that have a value in fewer places than they should. Keys are the API's words, and so safe to show. */
function lostKeys(wanted: Content, found: Content, field?: string): string[] {
  const kept = tally(found, field);
  return [...tally(wanted, field)].filter(([key, count]) => count > (kept.get(key) ?? 0)).map(([key]) => key);
}

function tally({ tree, hostnames }: Content, field?: string): Map<string, number> {
  const listed = (hostnames?.items ?? []).map(writable);
  const holders = [
    ...(field === 'hostnames' ? [] : holdersIn(tree.rules)),
    ...(field === 'rules' ? [] : [...listed, ...listed.flatMap((one) => Object.values(one).filter(isObject))]),
  ];
  const counts = new Map<string, number>();
  for (const [key, value] of holders.flatMap(Object.entries))
    if (!OWN_KEYS.includes(key) && !isUnset(value)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** An element's options are compared in full, and so are the lists that lead here. */
function holdersIn(rule: RawRule): JsonObject[] {
  const { children, criteria: _, behaviors: __, variables: ___, options, ...own } = rule;
  const elements = LISTS.flatMap((list) => rule[list] ?? []).map(({ options: _, value: __, ...element }) => element);
  return [own, options ?? {}, ...elements, ...(children ?? []).flatMap(holdersIn)];
}
