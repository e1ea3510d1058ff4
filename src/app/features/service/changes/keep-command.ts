import { quoteShell } from '../../../../core/codegen/text.ts';
import { unique } from '../../../../core/collections.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';

/** The command that makes the same patch in a working copy. It names paths only where it must leave others out. */
export function keepCommand(
  { name, resources }: Pick<ServiceReport, 'name' | 'resources'>,
  subjects: readonly string[] | undefined,
): string {
  const chosen = new Set(subjects);
  const all = resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed].map((one) => ({ subject: subjectOf(key, one), path: one.path.join(' > ') })),
  );
  const kept = all.filter(({ subject }) => chosen.has(subject));
  const paths = kept.length === all.length ? [] : unique(kept.map(({ path }) => path)).filter(Boolean);
  const words = [`driftline keep ${quoteShell(name)}`, ...paths.map((path) => `--path ${quoteShell(path)}`)];
  return words.join(paths.length > 1 ? ' \\\n  ' : ' ');
}
