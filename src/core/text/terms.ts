export interface TermWords {
  /** As it stands alone, on a badge or in a heading. */
  readonly label: string;
  /** One sentence, for someone who has not read the manual. */
  readonly meaning: string;
}

/** What screens and messages call each idea, under the name that it has in the code and the API. */
export const TERMS = {
  state: {
    label: 'State',
    meaning: 'What Terraform, OpenTofu or Pulumi last recorded about the service.',
  },
  live: {
    label: 'Live',
    meaning: 'The configuration that the CDN is serving now.',
  },
  drift: {
    label: 'Drift',
    meaning: 'The CDN serves something other than what Terraform, OpenTofu or Pulumi last recorded.',
  },
  episode: {
    label: 'Problem',
    meaning: 'One thing that differs from state or is wrong, from when it is first seen until it ends.',
  },
  absorbed: {
    label: 'Hidden by a refresh',
    meaning: 'A refresh copied this change into state, so the two agree although the code may never have asked for it.',
  },
  provisional: {
    label: 'An apply may be running',
    meaning:
      'The state is locked, or its lock cannot be read, so nobody is alerted until an apply has had time to end.',
  },
  aheadOfState: {
    label: 'Fixed live, not yet in code',
    meaning: 'A repair set this value on the CDN, and the next apply will undo it unless the code is changed too.',
  },
  flagged: {
    label: 'At risk',
    meaning: 'The service matches state, but something about it is wrong.',
  },
  regressed: {
    label: 'Came back',
    meaning: 'The same problem was repaired or reverted in the 30 days before.',
  },
  retired: {
    label: 'No longer watched',
    meaning: 'It is gone from both state and the CDN, or Driftline no longer compares it.',
  },
  reconstructed: {
    label: 'From the CDN’s records',
    meaning: 'Driftline was not watching then, and worked this out from the history that the CDN keeps.',
  },
  unmanaged: {
    label: 'Not in any state',
    meaning: 'It is in the CDN account, but in none of the states that Driftline reads, so nothing is compared.',
  },
  lapsed: {
    label: 'Out of date',
    meaning: 'The CDN or the state changed after this was prepared, so it has to be reviewed again.',
  },
  hold: {
    label: 'Hold',
    meaning: 'Marks a problem as deliberate for now: it alerts nobody until the hold ends.',
  },
  standby: {
    label: 'Standby',
    meaning: 'The service is allowed to be off, so that raises no alarm.',
  },
} as const satisfies Record<string, TermWords>;

export type TermName = keyof typeof TERMS;

/** The label as it reads inside a sentence: `hidden by a refresh`. */
export function termInSentence(name: TermName): string {
  const { label } = TERMS[name];
  return label.charAt(0).toLowerCase() + label.slice(1);
}
