import type { OutputRef, Step } from '../../../core/repair/step.ts';
import type { PlannedIntent } from './intents.ts';

export const DRAFT: OutputRef = { step: 'clone', output: 'version' };

export function step(id: string, summary: string, call: string, intent: PlannedIntent, wait?: Step['wait']): Step {
  return { id, summary, call, intent, wait };
}

export function pathOf(service: string, version: number | OutputRef): string {
  return `/service/${service}/version/${typeof version === 'number' ? version : '{new}'}`;
}
