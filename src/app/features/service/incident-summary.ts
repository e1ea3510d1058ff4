import type { SharedView } from '../../../api/belonging.ts';
import type { ServiceView } from '../../../api/views.ts';
import { namesOfServices, titleOfShared } from '../../../core/belonging/status.ts';
import { bylineOf } from '../../../core/change/byline.ts';
import { type OpenProblem, openProblemsOf } from '../../../core/change/problems.ts';
import { describeDifference } from '../../../core/diff/difference.ts';
import { shortfallOf } from '../../../core/diff/hostnames.ts';
import { aheadCount, notComparedCount } from '../../../core/diff/report-queries.ts';
import { isReported } from '../../../core/reported/reported.ts';
import { lineDiff } from '../../../core/text/line-diff.ts';
import { codeSpan, diffBlock, escapeMarkdown } from '../../../core/text/markdown.ts';
import { termInSentence } from '../../../core/text/terms.ts';
import { count, utcMinute } from '../../../core/text/words.ts';
import { spellOut } from '../../components/diff/invisible.ts';
import { MATCHES_STATE, servingLook } from '../../components/verdict.tsx';
import { HEALTH, SEVERITY } from '../../lib/status.ts';

const MOST_PROBLEMS = 20;

/** Markdown for a ticket or an incident channel. Its times are in UTC, since its readers can be anywhere. */
export function incidentSummary(view: ServiceView, link: string): string {
  const { report, verdicts, checkedAt, unknownReason, changes, summary, belongsTo } = view;
  const { served, state } = report.versions;
  const notCompared = notComparedCount(report);
  const ahead = aheadCount(report);
  const standing = [
    isReported(report) ? report.kind : servingLook(verdicts.serving, report.isStandby, shortfallOf(report)).label,
    MATCHES_STATE[verdicts.matchesState].label,
    ahead > 0 && `${count(ahead, 'value')} ${termInSentence('aheadOfState')}`,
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
    changes.length > 1 && summary && `In all: ${prose(summary)}`,
    ...changeBlocks(view),
    ...view.shared.slice(0, MOST_PROBLEMS).map(sharedBlock),
    belongsTo && belongsTo.services.length > 0 && `Belongs to ${prose(namesOfServices(belongsTo.services))}`,
    `[Open in Driftline](<${link}>)`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Each change with its author and its problems, until `MOST_PROBLEMS` have been listed. */
function changeBlocks({ report, episodes, changes }: ServiceView): string[] {
  const problems = new Map(openProblemsOf(report, episodes).map((one) => [one.subject, one]));
  const blocks: string[] = [];
  let room = MOST_PROBLEMS;
  for (const { severity, summary, cause, firstSeenAt, subjects } of changes) {
    if (room <= 0) break;
    const seen = !cause && firstSeenAt !== undefined ? `, first seen ${utcMinute(firstSeenAt)}` : '';
    const listed = subjects.slice(0, room).flatMap((subject) => problems.get(subject) ?? []);
    blocks.push(`**${SEVERITY[severity].label}** ${prose(summary)}`, prose(bylineOf(cause ?? {})) + seen);
    blocks.push(listed.flatMap(problemLines).join('\n'));
    room -= subjects.length;
  }
  const unlisted = problems.size - MOST_PROBLEMS;
  return unlisted > 0 ? [...blocks, `… and ${count(unlisted, 'more line')}`] : blocks;
}

function sharedBlock(shared: SharedView): string | undefined {
  const { change, summary } = shared;
  if (!change) return undefined;
  const what = `${titleOfShared(shared)}: ${summary}. ${bylineOf(change.cause ?? {})}`;
  return `**${SEVERITY[change.severity].label}** ${prose(what)}`;
}

function problemLines({ problem, address, isAbsorbed, isLastKnown, isHeld }: OpenProblem): string[] {
  const marks = [isAbsorbed && termInSentence('absorbed'), isLastKnown && 'when last read', isHeld && 'held'];
  const where = [`in ${code(address)}`, ...marks].filter(Boolean).join(', ');
  if (problem.type === 'finding') return [`- ${prose(problem.message)} (${where})`];
  return [`- ${code(describeDifference(problem))} ${where}`, ...diffBlock(lineDiff(problem.state, problem.live))];
}

function prose(text: string): string {
  return escapeMarkdown(spellOut(text));
}

function code(text: string): string {
  return codeSpan(spellOut(text));
}
