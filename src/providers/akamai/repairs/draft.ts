// The steps that make a new version.

import { z } from 'zod';
import { compare } from '../../../core/compare.ts';
import { type Difference, formatPath } from '../../../core/difference.ts';
import type { Mask } from '../../../core/mask.ts';
import type { Unmask } from '../../../core/secrets.ts';
import { type Done, type Probe, StepRefused } from '../../../core/step.ts';
import { NoAnswer } from '../../../gateway/exchange.ts';
import type { Payload, Writer } from '../../../gateway/gateway.ts';
import { contentOf } from '../asset-reader.ts';
import { CONTENT } from '../fields.ts';
import { bodyOf, describeProblem } from '../rest/answers.ts';
import { AkamaiClient, pathOf, queryOf } from '../rest/client.ts';
import { Problem } from '../rest/schemas.ts';
import type { DraftIntent, IntentOf } from './intents.ts';
import { type Content, wantedFor } from './wanted.ts';

const Saved = z.object({ errors: z.array(Problem).nullish() });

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
    const answer = await this.#writer.write('POST', pathOf(intent, 'versions'), { query: queryOf(intent), json });
    const link = z.object({ versionLink: z.string() }).safeParse(bodyOf(answer, z.unknown(), 'create a version'))
      .data?.versionLink;
    const version = Number(/\/versions\/(\d+)/.exec(link ?? '')?.[1]);
    if (!version) throw new NoAnswer("Akamai's answer did not name the new version.");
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

    const { ruleFormat, comments, etag } = draft.tree;
    const request: Payload =
      field === 'hostnames'
        ? { json: wanted.hostnames?.items, headers: { 'if-match': `"${draft.hostnames?.etag}"` } }
        : {
            json: { rules: wanted.tree.rules, comments: comments ?? undefined },
            headers: {
              'if-match': `"${etag}"`,
              'content-type': `application/vnd.akamai.papirules.${ruleFormat ?? 'latest'}+json`,
            },
          };
    const query = {
      ...queryOf(intent),
      ...(field === 'rules' && { validateRules: 'true', dryRun: String(intent.op === 'try-rules') }),
    };
    const answer = await this.#writer.write('PUT', pathOf(intent, 'versions', intent.version, field), {
      ...request,
      query,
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
    return [...differences, ...cosmetic.filter(isWrittenByPerson)]
      .filter(({ path }) => !field || path[0] === field)
      .slice(0, 3)
      .map(({ path }) => formatPath(path))
      .join(', ');
  }
}

/** Akamai fills in the other cosmetic fields itself. These show that someone is working on the draft. */
function isWrittenByPerson({ path }: Difference): boolean {
  return path.at(-1) === '(comments)' || (path.at(-1) === '(description)' && path.at(-3) === 'variables');
}
