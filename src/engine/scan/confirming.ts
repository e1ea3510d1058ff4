// What a provider keeps of a CDN may be one bad answer. So a new problem is read again, past every cache, before it is believed.
import { isSameList } from '../../core/collections.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import { outagesIn } from '../../core/diff/outage.ts';
import { isBlank } from '../../core/value/value.ts';
import type { Account, Assessment } from '../../providers/provider.ts';

/** When the second read contradicts the first, a third decides. */
const MOST_REREADS = 2;

/** The same account, whose assessments are confirmed. */
export function confirming(account: Account): Account {
  const { reread } = account;
  if (!reread) return account;
  // By service. A restart forgets them, so that a bad entry in the archive heals.
  const confirmed = new Map<string, Set<string>>();

  const confirm = async (first: Assessment, ...asked: Parameters<typeof reread>): Promise<Assessment> => {
    const [{ id }] = asked;
    const believed = confirmed.get(id) ?? new Set();
    const isNew = problemsIn(first).some((problem) => !believed.has(problem));
    const result = isNew ? await repeated(first, () => reread(...asked)) : first;
    // A read that failed says nothing of what was believed.
    const problems = [...problemsIn(result), ...(unreadIn(result) > 0 ? believed : [])];
    if (problems.length > 0) confirmed.set(id, new Set(problems));
    else confirmed.delete(id);
    return result;
  };

  return {
    ...account,
    assess: async (...asked) => confirm(await account.assess(...asked), ...asked),
    scan: (fleet, priority) => {
      const scan = account.scan(fleet, priority);
      return { ...scan, assess: async (service) => confirm(await scan.assess(service), service, priority, fleet) };
    },
  };
}

/** The first read that agrees with an earlier one, or else the last. */
async function repeated(first: Assessment, reread: () => Promise<Assessment>): Promise<Assessment> {
  const seen = [problemsIn(first)];
  for (;;) {
    const next = await reread();
    if (unreadIn(next) > unreadIn(first)) return hidesOutage(next, first) ? first : next;
    const problems = problemsIn(next);
    if (seen.length === MOST_REREADS || seen.some((earlier) => isSameList(earlier, problems))) return next;
    seen.push(problems);
  }
}

function hidesOutage(failed: Assessment, first: Assessment): boolean {
  return outagesIn(failed.report).length < outagesIn(first.report).length;
}

function unreadIn({ report }: Assessment): number {
  return report.resources.filter(({ status }) => status === 'unknown').length;
}

/**
 * Values are left out, so that one which keeps moving is not read again each time. So are critical findings: what
 * they rest on is either a difference too, or was confirmed as it was read, and an outage must not wait. So is
 * what may be a choice or comes from a family's check, which a whole fleet can have.
 */
function problemsIn({ report, versionCheck, checkedRules = [] }: Assessment): string[] {
  const nameOf = (key: string, one: Difference): string =>
    `${subjectOf(key, one)} ${one.kind} ${isBlank(one.live ?? '')}`;
  const found = report.resources.flatMap(({ key, differences, findings }) => [
    ...differences.map((difference) => nameOf(key, difference)),
    ...findings
      .filter(({ severity, mayBeChoice }) => !mayBeChoice && severity !== 'info' && severity !== 'critical')
      .filter(({ rule }) => !checkedRules.includes(rule))
      .map((one) => subjectOf(key, one)),
  ]);
  const unapplied = versionCheck?.differences.map((difference) => nameOf('unapplied', difference)) ?? [];
  return [...found, ...unapplied].sort();
}
