import { checkSafeguards, raised, removed, type Safeguard } from '../../../core/review/safeguard.ts';
import { quoted } from '../../../core/text/words.ts';
import { textAt, type Value } from '../../../core/value/value.ts';
import { type HazardRule, onEdit } from '../../kit/hazards/rules.ts';

const firesBelow = (alert: Value | undefined): boolean =>
  textAt(alert, 'evaluation_strategy', 'type') === 'below_threshold';

const LATER = {
  rule: 'fastly/alert-loosened',
  severity: 'low',
  title: 'An alert fires later',
  effect: 'What set it off before may no longer do so.',
} as const;

const THRESHOLD = ['evaluation_strategy', 'threshold'];

const SAFEGUARDS: Safeguard[] = [
  {
    path: ['integration_ids'],
    rule: 'fastly/alert-reaches-nobody',
    severity: 'high',
    weakens: removed,
    title: 'An alert reaches nobody',
    effect: "When it fires, that shows only in Fastly's console.",
  },
  { ...LATER, path: THRESHOLD, when: (alert) => !firesBelow(alert), weakens: raised },
  { ...LATER, path: THRESHOLD, when: firesBelow, weakens: (was, becomes) => raised(becomes, was) },
  { ...LATER, path: ['evaluation_strategy', 'ignore_below'], weakens: raised },
];

export const HAZARDS: HazardRule[] = [
  onEdit({ alert: [] }, ({ address, before, after }) =>
    checkSafeguards(SAFEGUARDS, {
      address,
      name: `alert ${quoted(textAt(before.fields, 'name') || before.id)}`,
      before: before.fields,
      after: after.fields,
    }),
  ),
];
