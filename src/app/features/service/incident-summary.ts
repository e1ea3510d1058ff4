import type { ServiceView } from '../../../api/views.ts';
import { describeDifference } from '../../../core/diff/difference.ts';
import { shortfallOf } from '../../../core/diff/hostnames.ts';
import { aheadCount, notComparedCount, subjectOf } from '../../../core/diff/report.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import { authorOf, type Episode, lastKnownProblems, problemInWords } from '../../../core/episode/episode.ts';
import { codeSpan, escapeMarkdown } from '../../../core/text/markdown.ts';
import { utcMinute } from '../../../core/text/words.ts';
import { spellOut } from '../../components/diff/invisible.ts';
import { MATCHES_STATE, servingLook } from '../../components/verdict.tsx';
import { HEALTH, SEVERITY } from '../../lib/status.ts';
import { openEpisodes } from './problems.ts';

const MOST_PROBLEMS = 20;

/** Markdown for a ticket or an incident channel. Its times are in UTC, since its readers can be anywhere. */
export function incidentSummary(view: ServiceView, link: string): string {
  const { report, verdicts, checkedAt, unknownReason } = view;
  const episodes = openEpisodes(view);
  const unread = lastKnownProblems(report, view.episodes).map(({ problem, resource: key, address }) => ({
    one: problem,
    words: () => `${prose(problemInWords(problem))} (when last read)`,
    key,
    address,
  }));
  const reported = report.resources.flatMap(({ key, address, findings, differences, absorbed }) =>
    [
      ...findings.map((one) => ({ one, words: () => prose(one.title) })),
      ...differences.map((one) => ({ one, words: () => code(describeDifference(one)) })),
      ...absorbed.map((one) => ({ one, words: () => `${code(describeDifference(one))} (absorbed into state)` })),
    ].map((problem) => ({ ...problem, key, address })),
  );
  const problems = [...reported, ...unread].sort((a, b) => worstFirst(a.one, b.one));
  const lines = problems.slice(0, MOST_PROBLEMS).map(({ one, words, key, address }) => {
    const facts = factsOf(episodes.get(subjectOf(key, one)));
    return `- **${SEVERITY[one.severity].label}** ${[`${words()} in ${code(address)}`, ...facts].join(', ')}`;
  });
  if (problems.length > lines.length) lines.push(`- and ${(problems.length - lines.length).toLocaleString('en')} more`);
  const { served, state } = report.versions;
  const notCompared = notComparedCount(report);
  const ahead = aheadCount(report);
  const standing = [
    servingLook(verdicts.serving, report.isStandby, shortfallOf(report)).label,
    MATCHES_STATE[verdicts.matchesState].label,
    ahead > 0 && `${ahead} ahead of state, which an apply may undo`,
    notCompared > 0 && `${notCompared} not compared`,
    served && `live ${prose(served)}`,
    state && `state ${prose(state)}`,
    `checked ${utcMinute(checkedAt)}`,
  ];
  return [
    `### ${prose(report.name)}: ${HEALTH[verdicts.health].label}`,
    standing.filter(Boolean).join(' · '),
    unknownReason && `Not fully known: ${prose(unknownReason)}`,
    report.hostnames.length > 0 &&
      `Hostnames: ${report.hostnames.slice(0, 5).map(code).join(', ')}${report.hostnames.length > 5 ? ', …' : ''}`,
    lines.join('\n'),
    `[Open in Driftline](<${link}>)`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function factsOf(episode: Episode | undefined): string[] {
  if (!episode) return [];
  const author = authorOf(episode);
  return [
    ...(author ? [`by ${prose(author)}`] : []),
    `first seen ${utcMinute(episode.openedAt)}`,
    ...(episode.hold ? ['held'] : []),
  ];
}

function prose(text: string): string {
  return escapeMarkdown(spellOut(text));
}

function code(text: string): string {
  return codeSpan(spellOut(text));
}
