// The steps that make a new version. Its content is built from fresh, unmasked reads, and is never stored.
import { z } from 'zod';
import { compare } from '../../../core/compare.ts';
import { formatPath } from '../../../core/difference.ts';
import { contentHash } from '../../../core/json.ts';
import { type Mask, maskPaths } from '../../../core/mask.ts';
import { type Done, type Probe, StepRefused } from '../../../core/step.ts';
import { isWithin, Path } from '../../../core/value.ts';
import { NoAnswer } from '../../../gateway/exchange.ts';
import type { Payload, Writer } from '../../../gateway/gateway.ts';
import { contentOf } from '../asset-reader.ts';
import { CONTENT } from '../fields.ts';
import { bodyOf, describeProblem } from '../rest/answers.ts';
import { AkamaiClient, pathOf, queryOf } from '../rest/client.ts';
import { type Hostname, Problem, type Rules } from '../rest/schemas.ts';
import { restore } from '../tree/restore.ts';
import type { DraftIntent, IntentOf } from './intents.ts';

const Saved = z.object({ errors: z.array(Problem).nullish() });

interface Content {
  tree: Rules;
  hostnames?: { etag: string; items: Hostname[] };
}

export class Drafting {
  readonly #writer: Writer;
  readonly #client: AkamaiClient;
  readonly #mask: Mask;
  #wanted?: Promise<{ base: Content; wanted: Content }>;

  constructor(writer: Writer, mask: Mask) {
    this.#writer = writer;
    this.#client = new AkamaiClient(writer);
    this.#mask = mask;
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
    this.#wanted ??= this.#restored(intent);
    this.#wanted.catch(() => {
      this.#wanted = undefined;
    });
    return this.#wanted;
  }

  async #restored(intent: DraftIntent): Promise<{ base: Content; wanted: Content }> {
    const [base, source] = await Promise.all([this.#read(intent, intent.base), this.#read(intent, intent.source)]);
    const content = contentOf(source.tree, source.hostnames?.items, this.#mask);
    if (contentHash(maskPaths(content, intent.secretPaths.map(parsePath), this.#mask)) !== intent.sourceHash) {
      throw new StepRefused(`v${intent.source}, which the values were to come from, has been edited meanwhile.`);
    }
    const paths = intent.paths.map(parsePath);
    // A move has a path of its own, and choosing it does not choose the changes inside what moved.
    const isChosen = ({ path }: { path: Path }): boolean =>
      paths.some((chosen) => isWithin(path, chosen) && (path.length === chosen.length || chosen.at(-1) === 'values'));
    const { rules } = restore(source.tree.rules, base.tree.rules, isChosen, this.#mask);
    const hostnames = base.hostnames && {
      ...base.hostnames,
      items: restoreHostnames(source.hostnames?.items ?? [], base.hostnames.items, paths),
    };
    return { base, wanted: { tree: { ...base.tree, rules }, hostnames } };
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
    const differences = a && b ? compare(CONTENT, a, b).differences : [];
    return differences
      .filter(({ path }) => !field || path[0] === field)
      .slice(0, 3)
      .map(({ path }) => formatPath(path))
      .join(', ');
  }
}

function restoreHostnames(good: Hostname[], live: Hostname[], paths: Path[]): Hostname[] {
  const chosenFields = (hostname: Hostname): (string | undefined)[] =>
    paths
      .filter(([field, name]) => field === 'hostnames' && name === hostname.cnameFrom.toLowerCase())
      .map((path) => path[2]);
  const kept = live.flatMap((hostname) => {
    const fields = chosenFields(hostname);
    const original = good.find(({ cnameFrom }) => cnameFrom.toLowerCase() === hostname.cnameFrom.toLowerCase());
    if (!original) return fields.length > 0 ? [] : [hostname];
    const target = fields.includes('cname_to')
      ? { cnameTo: original.cnameTo, edgeHostnameId: original.edgeHostnameId }
      : {};
    const certificate = fields.includes('cert_provisioning_type')
      ? { certProvisioningType: original.certProvisioningType, ccmCertificates: original.ccmCertificates }
      : {};
    return [{ ...hostname, ...target, ...certificate }];
  });
  const lost = good.filter((hostname) => chosenFields(hostname).includes(undefined));
  return [...kept, ...lost].map(({ certStatus: _, ccmCertStatus: __, ...hostname }) => hostname);
}

function parsePath(text: string): Path {
  return Path.parse(JSON.parse(text));
}
