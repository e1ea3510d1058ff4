import type { AuditLine } from '../../../api/audit.ts';
import { SECOND } from '../../../core/time/clock.ts';

/** One thing that happened: a single entry, all the entries of one repair, or one hold's entry in each service. */
export interface Story {
  key: string;
  /** The entry that speaks for it. Of a repair, the latest that is not about a single step. */
  lead: AuditLine;
  /** Oldest first. */
  entries: AuditLine[];
}

/** A refusal changes nothing about its repair, and should not be folded out of sight. */
function belongsTo({ action, repair }: AuditLine): string | undefined {
  return action === 'repair.refused' ? undefined : repair;
}

/** A hold that names many services is logged once for each. */
function isSameAct(a: AuditLine, b: AuditLine): boolean {
  const isAlike = (['action', 'actor', 'summary', 'reason'] as const).every((field) => a[field] === b[field]);
  return isAlike && a.action.startsWith('hold.') && a.service !== b.service && Math.abs(a.at - b.at) < SECOND;
}

/** Takes entries and gives stories, both newest first. Steps whose repair was filtered out stand alone. */
export function storiesOf(lines: readonly AuditLine[]): Story[] {
  const repairs = new Map<string | undefined, Story>();
  for (const lead of lines) {
    const key = belongsTo(lead);
    if (key && lead.action.startsWith('repair.') && !repairs.has(key)) repairs.set(key, { key, lead, entries: [] });
  }
  const stories = new Set<Story>();
  let previous: Story | undefined;
  for (const line of lines) {
    const repeated = previous && isSameAct(previous.lead, line) ? previous : undefined;
    const story = repairs.get(belongsTo(line)) ?? repeated ?? { key: String(line.position), lead: line, entries: [] };
    previous = story;
    story.entries.unshift(line);
    stories.add(story);
  }
  return [...stories];
}

/** That a step started is worth a line only while its outcome is not the next one. */
export function withoutSettledStarts(entries: readonly AuditLine[]): AuditLine[] {
  return entries.filter(({ action }, index) => action !== 'step.started' || entries[index + 1]?.action !== 'step.done');
}
