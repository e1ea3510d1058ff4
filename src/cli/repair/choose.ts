// From what was typed to the repair that is meant. Where that is not plain, nothing is guessed.

import type { PrepareRequest } from '../../api/requests.ts';
import type { ServiceView } from '../../api/views.ts';
import { titleOfShared } from '../../core/belonging/status.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { Offer, ServiceReport } from '../../core/diff/report.ts';
import { restorableIn } from '../../core/diff/report-queries.ts';
import { Failure } from '../../core/failure.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { isUnder } from '../../core/value/glob.ts';
import type { Path } from '../../core/value/value.ts';
import type { Client } from '../client.ts';
import { patternOf, readService, requireFields } from '../named-service.ts';

export interface Wish {
  offer?: string;
  path?: string[];
}

/** Undefined when nothing is wrong there. */
export async function requestFor(client: Client, name: string, wish: Wish): Promise<PrepareRequest | undefined> {
  const view = await readService(client, name);
  const request = choose(view, wish);
  if (wish.path) await requireFields(client, view, wish.path.map(patternOf));
  return request;
}

function choose(
  { report, verdicts, unknownReason, shared }: ServiceView,
  { offer, path }: Wish,
): PrepareRequest | undefined {
  const service = { provider: report.provider, id: report.id };
  const mending = report.offers.filter(({ resolves, selectable }) => resolves.length > 0 || selectable?.length);
  const isUnread = report.resources.some(({ status }) => status === 'unknown');
  if (path) {
    const selection = subjectsUnder(report, path);
    if (selection.length === 0 && isUnread) throw new Failure(`The service could not be read. ${unknownReason}`);
    const gone = report.resources.find(({ status, accepted }) => status === 'missing' && accepted.length === 0);
    if (selection.length === 0 && gone)
      throw new Failure(`The CDN no longer has ${gone.address}, so its paths cannot be compared. Try without --path.`);
    if (selection.length === 0 && verdicts.health === 'down')
      throw new Failure('Nothing differs at those paths, but the service is down. Try without --path.');
    return selection.length === 0 ? undefined : { service, selection, offer: offer ?? offerFor(selection, report).id };
  }
  if (offer) return { service, offer };
  const [only, ...others] = mending;
  if (only && others.length === 0) return { service, offer: only.id };
  if (only)
    throw new Failure(
      [
        'Several repairs apply. Choose one:',
        ...mending.map(({ id, label, problem }) => `  --offer '${id}'  ${label}: ${problem}`),
      ].join('\n'),
    );
  if (verdicts.health === 'in-sync') return undefined;
  if (isUnread) throw new Failure(`The service could not be read. ${unknownReason}`);
  const reasons = [
    ...(unknownReason ? [unknownReason] : []),
    ...shared.flatMap((one) =>
      one.change ? `${titleOfShared(one)}: ${one.summary}. Repair it by its id, ${one.id}` : [],
    ),
    ...(report.unrepairable ?? []).map(({ reason }) => reason),
    ...(report.held ? ['What is held is left out.'] : []),
  ];
  throw new Failure(['Something is wrong with the service, but no repair applies.', ...new Set(reasons)].join('\n'));
}

/** Some offers do the same whatever is selected, and the only offer may be a removal. */
export function requireAsWished({ plan }: Repair, { offer, path, yes }: Wish & { yes?: boolean }): void {
  const chosen = plan.changes.filter(({ neededBecause }) => !neededBecause);
  if (path && offer) {
    const patterns = path.map(patternOf);
    // A change may hold what was named, as a product's switch does.
    const isNamed = (at: Path): boolean =>
      at.length > 0 && patterns.some((one) => isUnder(at, one.slice(0, at.length)));
    const stray = chosen.find((change) => !isNamed(change.path));
    if (stray)
      throw new Failure(
        `This repair also changes ${formatPath(stray.path) || stray.resource}, which no --path names. Leave out --offer or --path.`,
      );
  }
  const removal = plan.needsTypedName && chosen.find(({ to }) => to === undefined);
  if (removal && yes && !path && !offer)
    throw new Failure(
      `This repair removes ${formatPath(removal.path)}, which only live has. With --yes, choose that with --path or --offer.`,
    );
}

function subjectsUnder({ resources, held = [] }: ServiceReport, globs: readonly string[]): string[] {
  const patterns = globs.map(patternOf);
  return resources.flatMap((resource) =>
    restorableIn(resource)
      .filter(({ path }) => patterns.some((pattern) => isUnder(path, pattern)))
      .map((difference) => {
        const subject = subjectOf(resource.key, difference);
        if (held.includes(subject))
          throw new Failure(`${formatPath(difference.path)} is held. Release the hold, or narrow --path.`);
        return subject;
      }),
  );
}

function offerFor(selection: readonly string[], { offers, unrepairable }: ServiceReport): Offer {
  const offer = offers.find(({ selectable }) => selection.every((subject) => selectable?.includes(subject)));
  if (offer) return offer;
  const reason = unrepairable?.find(({ subject }) => selection.includes(subject))?.reason;
  throw new Failure(reason ?? 'No one repair covers all of those paths. Narrow --path.');
}
