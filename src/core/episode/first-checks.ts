// What a first check finds may have been so for years. Only what a later one finds is known to have happened.

import { groupBy } from '../collections.ts';
import { withChoices, withoutHiddenChoices } from '../diff/choices.ts';
import { uncheckedRules } from '../diff/difference.ts';
import { subjectOf } from '../diff/keys.ts';
import type { FirstChecks, ResourceReport, ServiceReport } from '../diff/report.ts';
import type { Episode } from './episode.ts';

/** Raise it in a release that adds a rule which may be a choice, and every resource has a first check again. */
const EDITION = 1;

type Awaited = FirstChecks['awaited'][number];

export interface EarlierChecks {
  previous?: ServiceReport;
  open: readonly Episode[];
  /** The keys of resources that are new to the service only because an earlier release did not read their type. */
  inherited?: ReadonlySet<string>;
}

export interface Checked {
  /** With its choices set to `info`, and with what the next scan needs to know. */
  report: ServiceReport;
  /** Whether this is the first check since an upgrade of a resource that was there before it, or of one of its rules. */
  isFirstSinceUpgrade(resource: string, rule?: string): boolean;
}

export function withFirstChecks(report: ServiceReport, earlier: EarlierChecks): Checked {
  const { previous, open } = earlier;
  const awaited = groupBy(awaitedBefore(report, earlier), ({ resource }) => resource);
  const awaiting = (resource: string, rule?: string): Awaited | undefined =>
    awaited.get(resource)?.find((one) => one.rule === undefined || one.rule === rule);

  const chosenBefore = previous?.firstChecks?.choices ?? [];
  const chosen = new Set(chosenBefore.map((one) => subjectOf(one.resource, one)));
  const raised = new Set(open.map(({ subject }) => subject));
  const newHostnames = new Set(report.hostnames);
  for (const name of previous?.hostnames ?? []) newHostnames.delete(name);
  const judged = withChoices(report, ({ key }, finding) => {
    const subject = subjectOf(key, finding);
    const isFirst = awaiting(key, finding.rule) !== undefined || finding.path.some((part) => newHostnames.has(part));
    return !raised.has(subject) && (isFirst || chosen.has(subject));
  });

  const choicesOn = groupBy(chosenBefore, ({ resource }) => resource);
  const firstChecks = {
    edition: EDITION,
    awaited: judged.resources.flatMap((one) => stillAwaited(one, awaited.get(one.key) ?? [])),
    choices: judged.resources.flatMap((one) => choicesIn(one, choicesOn.get(one.key) ?? [])),
  };
  return {
    report: { ...withoutHiddenChoices(judged), firstChecks },
    isFirstSinceUpgrade: (resource, rule) => awaiting(resource, rule)?.isInherited === true,
  };
}

/** A shared resource that only an upgrade asks to read, and that has never been read, as for want of a grant. */
export function isUnreadSinceUpgrade({ report, lastGoodAt }: { report: ServiceReport; lastGoodAt?: number }): boolean {
  if (!report.isShared || lastGoodAt !== undefined) return false;
  const awaited = report.firstChecks?.awaited ?? [];
  const inherited = new Set(
    awaited.flatMap(({ resource, rule, isInherited }) => (isInherited && !rule ? resource : [])),
  );
  const unread = report.resources.filter(({ status }) => status === 'unknown');
  return unread.length > 0 && unread.every(({ key }) => inherited.has(key));
}

function awaitedBefore({ resources }: ServiceReport, { previous, inherited }: EarlierChecks): Awaited[] {
  const known = new Set(previous?.resources.map(({ key }) => key));
  const remembered = previous?.firstChecks?.edition === EDITION ? previous.firstChecks.awaited : undefined;
  const unseen = resources.filter(({ key }) => !remembered || !known.has(key));
  return [
    ...(remembered ?? []),
    ...unseen.map(({ key }) => ({ resource: key, isInherited: known.has(key) || inherited?.has(key) || undefined })),
  ];
}

function stillAwaited(resource: ResourceReport, awaited: readonly Awaited[]): Awaited[] {
  // That it is gone was read, so whatever is found once it is back has happened since.
  if (resource.status === 'missing') return awaited.map((one) => ({ ...one, isInherited: undefined }));
  if (!isRead(resource)) return [...awaited];
  const rules = [...uncheckedRules(resource)];
  return awaited.flatMap((one) =>
    rules.filter((rule) => one.rule === undefined || one.rule === rule).map((rule) => ({ ...one, rule })),
  );
}

/** A choice ends only when a check finds it gone, or finds that state differs. */
function choicesIn(resource: ResourceReport, before: FirstChecks['choices']): FirstChecks['choices'] {
  const { key, findings } = resource;
  const unchecked = uncheckedRules(resource);
  const all = [
    ...before.filter(({ rule }) => !isRead(resource) || unchecked.has(rule)),
    ...findings
      .filter(({ mayBeChoice, severity }) => mayBeChoice && severity === 'info')
      .map(({ rule, path }) => ({ resource: key, rule, path })),
  ];
  return [...new Map(all.map((one) => [subjectOf(key, one), one])).values()];
}

function isRead({ status }: ResourceReport): boolean {
  return status === 'in-sync' || status === 'drifted';
}
