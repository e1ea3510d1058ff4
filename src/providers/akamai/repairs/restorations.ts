// Repairs that make a new version, with chosen differences undone.
import type { Difference } from '../../../core/difference.ts';
import type { RepairPlan } from '../../../core/repair.ts';
import { subjectOf } from '../../../core/report.ts';
import { count } from '../../../core/words.ts';
import { activeVersion } from '../activations.ts';
import { RULES_LOST } from '../findings.ts';
import { common, outcomeOf, type Restorable, takeovers } from './situation.ts';
import { restoreSteps } from './steps.ts';

export function restorations(restorable: Restorable): RepairPlan[] {
  const { differences, report, selection, good } = restorable;
  // Option names and types change between rule formats, so parts of one tree do not fit another.
  if (good.differences.some(({ path }) => path[0] === 'rule_format')) return [];
  const subject = (difference: Difference): string => subjectOf(report.key, difference);
  const selectable = good.againstState ? undefined : differences.map(subject);
  if (selection) {
    const ticked = differences.filter((difference) => selection.includes(subject(difference)));
    const isWhole = ticked.length === new Set(selection).size;
    return isWhole
      ? ['restore-rules', 'restore-hostnames'].map((id) => ({
          ...restoration(restorable, id, 'Restore selected', ticked),
          selectable,
        }))
      : [];
  }

  // Where an apply lost the rules, its other changes were meant.
  const isFromApply = good.againstState !== undefined && report.findings.some(({ rule }) => rule === RULES_LOST);
  const isWanted = ({ kind }: Difference): boolean => (isFromApply ? kind === 'removed' : kind !== 'added');
  const plans = (['rules', 'hostnames'] as const).flatMap((field) => {
    const all = differences.filter(({ path }) => path[0] === field);
    // What only live has is never preselected. Where there is nothing else, removing it is what the button is for.
    const chosen = all.some(isWanted) || isFromApply ? all.filter(isWanted) : all;
    return chosen.length > 0
      ? [{ ...restoration(restorable, `restore-${field}`, `Restore ${field}`, chosen), selectable }]
      : [];
  });
  const isEverything = plans.length === 1 && plans[0]?.changes.length === differences.length;
  return isEverything
    ? plans
    : [...plans, { ...restoration(restorable, 'restore-all', 'Restore everything', differences), isAlternative: true }];
}

function restoration(restorable: Restorable, id: string, label: string, chosen: Difference[]): RepairPlan {
  const {
    name,
    live,
    contacts,
    good,
    active,
    standing: { network },
  } = restorable;
  const staged = activeVersion(live.asset, 'STAGING', live.activations);
  const displaces = network === 'PRODUCTION' && staged !== undefined && staged !== active;
  return {
    ...common(restorable),
    ...outcomeOf(restorable, chosen),
    id,
    label,
    title: `${label} on ${name}: ${count(chosen.length, 'change')}`,
    confirmLabel: 'Activate on staging',
    steps: restoreSteps({ live, contacts, network, base: active, good, paths: chosen.map(({ path }) => path) }),
    effect: `Driftline copies v${active} to a new version and undoes these changes there. That goes to staging${network === 'PRODUCTION' ? ' first, and to production only after a second confirmation' : ''}. Each activation takes minutes.`,
    warnings: [
      ...takeovers(outcomeOf(restorable, chosen).changes),
      ...(displaces ? [`This displaces v${staged} from staging, where someone may be testing it.`] : []),
      "Afterwards state's version numbers are behind. Run a refresh-only apply; code that pins the activation's version would activate that number again.",
    ],
    needsTypedName:
      chosen.some(({ kind }) => kind === 'added') || takeovers(outcomeOf(restorable, chosen).changes).length > 0,
  };
}
