// A configuration's id is its number behind a prefix. Its parts have the provider's ids, such as `config:policy:rule`.

const PREFIX = 'appsec_';

export function unitId(config: number | string): string {
  return `${PREFIX}${config}`;
}

export function configNumber(unit: string): number {
  return Number(unit.slice(PREFIX.length));
}

export function partId(...numbersAndNames: (string | number)[]): string {
  return numbersAndNames.join(':');
}

/** For a policy, or something in one. */
export function policyIn(id: string): string {
  return id.split(':')[1] ?? '';
}
