// The steps that make a new version.
import { compare } from '../../../core/diff/compare.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { type Done, type Probe, StepRefused } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import type { Payload, Writer } from '../../../http/gateway.ts';
import { bodyOf, describeProblem } from '../api/answers.ts';
import { AkamaiClient, pathOf, queryOf, VALIDATION_MS } from '../api/client.ts';
import { versionIn } from '../api/links.ts';
import { Saved } from '../api/schemas.ts';
import { contentOf } from '../fields/content.ts';
import { CONTENT } from '../fields/tables.ts';
import type { DraftIntent, IntentOf } from './intents.ts';
import { lostKeys } from './unknown-keys.ts';
import { type Content, wantedFor } from './wanted.ts';

export class Drafting {
  readonly #writer: Writer;
  readonly #client: AkamaiClient;
  readonly #mask: Mask;
  readonly #unmask: Unmask;
  #wanted?: Promise<{ base: Content; wanted: Content }>;

  constructor(writer: Writer, mask: Mask, unmask: Unmask) {
    this.#writer = writer;
    this.#client = new AkamaiClient(writer);
    this.#mask = mask;
    this.#unmask = unmask;
  }

  async create(intent: IntentOf<'create-version'>): Promise<Done> {
    const json = {
      createFromVersion: intent.version,
      createFromVersionEtag: (await this.#client.version(intent, intent.version))?.etag,
    };
    const answer = await this.#writer.write('POST', pathOf(intent, 'versions'), {
      query: queryOf(intent),
      json,
      timeoutMs: VALIDATION_MS,
    });
    const version = versionIn(answer);
    return { outputs: { version }, note: `The new version is v${version}.` };
  }

  /** Nothing marks a version as ours, and each one stays for good, so none is adopted and none is made again. */
  async probeCreated(intent: IntentOf<'create-version'>): Promise<Probe> {
    const newer = (await this.#client.versions(intent))
      .filter(({ version }) => version > intent.latest)
      .map(({ version }) => `v${version}`);
    const candidates =
      newer.length > 0
        ? `It may be one of these, and none will be used: ${newer.join(', ')}.`
        : 'No new version shows yet.';
    return {
      result: 'cannot-tell',
      reason: `Whether the version was made is unclear. ${candidates} Abandon this repair and prepare it again.`,
    };
  }

  async write(intent: DraftIntent): Promise<Done> {
    const { base, wanted } = await this.#plan(intent);
    const draft = await this.#read(intent, intent.version);
    const field = intent.op === 'write-hostnames' ? 'hostnames' : 'rules';
    const foreign = this.#unlike(base, draft, field);
    if (foreign)
      throw new StepRefused(`Someone edited v${intent.version} meanwhile (${foreign}), so it is left to them.`);

    const { ruleFormat = 'latest' } = draft.tree;
    const etag = field === 'rules' ? draft.tree.etag : draft.hostnames?.etag;
    if (!etag)
      throw new StepRefused(`Akamai gave no etag for the ${field}, and without one a write may undo someone's edit.`);
    // Validating a tree can take minutes, and the dry run has done it.
    const isDryRun = String(intent.op === 'try-rules');
    // Empty notes are sent only to clear some.
    const comments = wanted.tree.comments || (draft.tree.comments ? '' : undefined);
    const { json, query, headers }: Payload =
      field === 'hostnames'
        ? { json: wanted.hostnames?.items, query: { validateHostnames: 'true' } }
        : {
            json: { rules: wanted.tree.rules, comments },
            query: { validateRules: isDryRun, dryRun: isDryRun },
            headers: { 'content-type': `application/vnd.akamai.papirules.${ruleFormat}+json` },
          };
    const answer = await this.#writer.write('PUT', pathOf(intent, 'versions', intent.version, field), {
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

  async probe(intent: DraftIntent): Promise<Probe> {
    if (intent.op === 'try-rules') return { result: 'not-done', reason: 'The validation gave no answer.' };
    const field = intent.op === 'read-back' ? undefined : intent.op === 'write-rules' ? 'rules' : 'hostnames';
    const unexpected = this.#unlike((await this.#plan(intent)).wanted, await this.#read(intent, intent.version), field);
    return unexpected
      ? {
          result: 'not-done',
          reason: `v${intent.version} is not as planned, so it goes no further. These differ: ${unexpected}.`,
        }
      : { result: 'done' };
  }

  /** The base is frozen and the source is checked against its hash, so one read of each serves the whole repair. */
  #plan(intent: DraftIntent): Promise<{ base: Content; wanted: Content }> {
    this.#wanted ??= wantedFor(intent, {
      read: (version) => this.#read(intent, version),
      mask: this.#mask,
      unmask: this.#unmask,
    });
    this.#wanted.catch(() => {
      this.#wanted = undefined;
    });
    return this.#wanted;
  }

  async #read(intent: DraftIntent, version: number): Promise<Content> {
    const [tree, listed] = await Promise.all([
      this.#client.rules(intent, version),
      intent.hasHostnames ? this.#client.hostnames(intent, version) : undefined,
    ]);
    return { tree, hostnames: listed && { etag: listed.etag, items: listed.hostnames.items } };
  }

  /** Where two contents differ, by path alone. Empty when they do not. */
  #unlike(expected: Content, found: Content, field?: string): string {
    const [a, b] = [expected, found].map(({ tree, hostnames }) => contentOf(tree, hostnames?.items, this.#mask));
    if (!a || !b) return '';
    const { differences, cosmetic } = compare(CONTENT, a, b);
    const paths = [...differences, ...cosmetic.filter(isWrittenByPerson)]
      .filter(({ path }) => !field || path[0] === field)
      .map(({ path }) => formatPath(path));
    const lost = (): string[] => lostKeys(expected, found, field).map((key) => `${key}, which is gone`);
    return (paths.length > 0 ? paths : lost()).slice(0, 3).join(', ');
  }
}

/** Akamai fills in the other cosmetic fields itself. These show that someone is working on the draft. */
function isWrittenByPerson({ path }: Difference): boolean {
  return path.at(-1) === '(comments)' || (path.at(-1) === '(description)' && path.at(-3) === 'variables');
}
