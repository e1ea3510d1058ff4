// The request that keeps a service's live values, from a fresh read of the CDN, the states and the code.
import { unique } from '../../../core/collections.ts';
import { type Difference, describeDifference, formatPath } from '../../../core/diff/difference.ts';
import { serviceKey, subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport, ServiceRef, ServiceReport } from '../../../core/diff/report.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import type { Fact } from '../../../core/repair/repair.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { count } from '../../../core/text/words.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { pinHash } from '../../holds/cover.ts';
import { pageOf } from '../../notify/messages/wording.ts';
import { refuseUnwatched } from '../../refusal.ts';
import { revisionsOf } from '../../repair/binding.ts';
import type { Deps } from '../../runtime/deps.ts';
import type { KeepChoice } from '../chosen.ts';
import type { CodePatches, ServicePatch } from '../patches.ts';
import { type Described, describeKeep, nameInTitle } from './description.ts';
import { branchFor, type Draft, digestOf, factsOfFiles, NoDraft } from './draft.ts';
import { DAYS_HELD_OPEN, holdable } from './hold.ts';

export interface KeepDraftDeps extends Deps<'store' | 'scanner' | 'historySync' | 'mask'> {
  code: Pick<CodePatches, 'patch'>;
  /** The address of a page, where the dashboard knows its own. */
  linkTo(page: string): string | undefined;
}

interface Found extends Described {
  subject: string;
  episode?: Episode;
}

export async function draftKeep(
  ref: ServiceRef,
  { subjects: chosen, hidesContext }: KeepChoice,
  deps: KeepDraftDeps,
): Promise<Draft> {
  const { store, scanner, historySync, code, mask, linkTo } = deps;
  const service = serviceKey(ref);
  const fresh = (await scanner.readService(ref, 'repair')) ?? refuseUnwatched();
  const unread = fresh.report.resources.find(({ status }) => status === 'unknown');
  if (unread) throw new NoDraft(`The service could not be read, so its live values are not known. ${unread.reason}`);

  const first = await code.patch(ref, chosen, hidesContext);
  const repository = patchIn(first).repository.name;
  const updates = (await store.requests.followed(service)).find(
    (one) => one.kind === 'keep' && one.status !== 'merged' && one.repository === repository,
  );
  // An update replaces the request's commit, and must not drop what someone else asked for.
  const places = new Set(updates?.kept.map(({ place }) => place));
  const earlier = [...differencesIn(first.report, []).keys()].filter((one) => places.has(digestOf(one, mask)));
  const subjects = chosen && unique([...chosen, ...earlier]);
  const made = subjects?.length === chosen?.length ? first : await code.patch(ref, subjects, hidesContext);
  const { report, view } = made;
  const patch = patchIn(made);

  const open = await store.episodes.open(service);
  const found = differencesIn(report, open);
  const patched = patch.subjects.flatMap((subject) => found.get(subject) ?? []);
  const fellBack = view.snippets.flatMap(({ reasons }) =>
    reasons.flatMap(({ subjects, ...why }) =>
      subjects.flatMap((one) => found.get(one) ?? []).map((one) => ({ ...one, ...why })),
    ),
  );
  const kept = patched.map(({ subject, episode }) => ({
    place: digestOf(subject, mask),
    episode: episode?.id,
    value: episode && pinHash(episode, mask),
  }));
  const held = holdable(kept, open, mask).length;
  const unheld = kept.filter(({ episode }) => episode).length - held;
  const awaitsAuthor = patched.some(({ cause }) => !cause) && (await historySync.statusOf(ref)).isReading;
  const described = { name: report.name, kept: patched, fellBack, link: linkTo(pageOf(ref)) };
  return {
    kind: 'keep',
    service,
    state: patch.stateNames[0] ?? '',
    repository: patch.repository,
    revision: patch.revision,
    files: patch.files,
    diffs: view.patch?.files ?? [],
    branch: updates?.branch ?? branchFor('keep', nameInTitle(report.name), service, repository),
    title: `Keep live values of ${nameInTitle(report.name)}`,
    describe: (asker) => describeKeep(described, asker),
    kept,
    updates,
    basis: [...patched.map((one) => factOf(one, mask)), ...revisionsOf(fresh), ...factsOfFiles(patch.files, mask)],
    notes: [
      held > 0 && `It holds ${count(held, 'difference')} while it waits, for up to ${DAYS_HELD_OPEN} days.`,
      unheld > 0 && `It keeps ${count(unheld, 'difference')} behind an outage, which it does not hold.`,
      fellBack.length > 0 && `It leaves out ${count(fellBack.length, 'difference')}, which it does not hold.`,
      awaitsAuthor && 'Who made the change is still being read. Wait a moment to have that in the description.',
      ...view.notes,
    ].flatMap((note) => note || []),
  };
}

function patchIn({ patch, view }: ServicePatch): NonNullable<ServicePatch['patch']> {
  if (patch) return patch;
  const reasons = view.snippets.flatMap((snippet) => snippet.reasons.map(({ reason }) => reason));
  const [why = view.snippets.length > 0 ? 'No source names Terraform code for it.' : 'Nothing differs.'] = [
    ...reasons,
    ...view.notes,
  ];
  throw new NoDraft(`There is no patch to send. ${why}`);
}

function differencesIn({ resources }: ServiceReport, open: readonly Episode[]): Map<string, Found> {
  const episodes = new Map(open.map((episode) => [episode.subject, episode]));
  return new Map(
    resources.flatMap((resource) =>
      keepableIn(resource).map((difference) => {
        const { key, address } = resource;
        const subject = subjectOf(key, difference);
        const episode = episodes.get(subject);
        const firstSeenAt = episode?.cameBetween?.to ?? episode?.openedAt;
        return [subject, { subject, address, difference, episode, cause: episode?.cause, firstSeenAt }];
      }),
    ),
  );
}

/** That a resource is gone is a finding, and is kept as its removal. */
function keepableIn(resource: ResourceReport): (Difference & { rule?: string })[] {
  const { status, findings, differences, absorbed, aheadOfState } = resource;
  const gone = findings.map(({ rule, path, severity }) => ({ rule, path, severity, kind: 'removed' as const }));
  return [...(status === 'missing' ? gone : []), ...aheadOfState, ...absorbed, ...differences];
}

/** A long value is not spelt out, so its digest has to show a move. */
function factOf({ address, difference }: Found, mask: Mask): Fact {
  const path = formatPath(difference.path);
  const words = describeDifference(difference).slice(path.length).replace(/^: /, '');
  const digest = digestOf(canonicalJson(difference.live ?? null), mask).slice(0, 8);
  return {
    label: formatPath([address, ...difference.path]),
    value: words.includes(' → ') ? words : `${words} (${digest})`,
  };
}
