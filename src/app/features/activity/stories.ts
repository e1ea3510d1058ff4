import type { AuditLine } from '../../../api/audit.ts';

/** One thing that happened: a single entry, or all the entries of one repair. */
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

/** Takes entries and gives stories, both newest first. Steps whose repair was filtered out stand alone. */
export function storiesOf(lines: readonly AuditLine[]): Story[] {
  const repairs = new Map<string | undefined, Story>();
  for (const lead of lines) {
    const key = belongsTo(lead);
    if (key && lead.action.startsWith('repair.') && !repairs.has(key)) repairs.set(key, { key, lead, entries: [] });
  }
  const stories = new Set<Story>();
  for (const line of lines) {
    const story = repairs.get(belongsTo(line)) ?? { key: String(line.position), lead: line, entries: [] };
    story.entries.unshift(line);
    stories.add(story);
  }
  return [...stories];
}

/** That a step started is worth a line only while its outcome is not the next one. */
export function withoutSettledStarts(entries: readonly AuditLine[]): AuditLine[] {
  return entries.filter(({ action }, index) => action !== 'step.started' || entries[index + 1]?.action !== 'step.done');
}
