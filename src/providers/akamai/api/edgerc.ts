// Akamai's credentials file. Errors give the line and the key, and never a value.
import { Failure } from '../../../core/failure.ts';

const REQUIRED = ['host', 'client_token', 'client_secret', 'access_token'] as const;
const KEYS: readonly string[] = [...REQUIRED, 'account_key'];

export type Credentials = Record<(typeof REQUIRED)[number], string> & { account_key?: string };

export function readEdgerc(text: string, section: string, fileName: string): Credentials {
  const sections = sectionsOf(text, fileName);
  // Akamai's console gives the four lines with no heading.
  const values = sections.get(section) ?? (section === 'default' && sections.size === 1 ? sections.get('') : undefined);
  if (!values) {
    const others = [...sections.keys()].filter(Boolean).map((name) => `[${name}]`);
    throw new Failure(
      `${fileName} has no section [${section}]. ${others.length > 0 ? `It has ${others.join(', ')}.` : 'It has no sections.'}`,
    );
  }
  return requireAll(
    (key) => values.get(key),
    (missing) => `Section [${section}] of ${fileName} lacks ${missing.join(' and ')}.`,
  );
}

export function requireAll(
  find: (key: string) => string | undefined,
  complaint: (missing: string[]) => string,
): Credentials {
  const missing = REQUIRED.filter((key) => !find(key));
  if (missing.length > 0) throw new Failure(complaint(missing));
  const [host = '', client_token = '', client_secret = '', access_token = ''] = REQUIRED.map(find);
  return {
    host: host.replace(/^https:\/\/|\/+$/g, ''),
    client_token,
    client_secret,
    access_token,
    account_key: find('account_key') || undefined,
  };
}

function sectionsOf(text: string, fileName: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let current = '';
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const refuse = (problem: string): Failure => new Failure(`${fileName}:${index + 1}: ${problem}`);
    const line = written.trim();
    if (/^($|[;#])/.test(line)) continue;
    const heading = /^\[([^\]]+)\]\s*([;#].*)?$/.exec(line)?.[1];
    if (heading !== undefined) {
      current = heading.trim();
      continue;
    }
    const [, name, rest = ''] = /^([a-z][a-z_-]{2,20})\s*[=:]\s*(.*)$/i.exec(line) ?? [];
    if (!name) throw refuse('Expected [section] or key = value. A long value must stay on one line.');
    const key = name.toLowerCase().replaceAll('-', '_');
    const value = /^(["'])(.*?)\1\s*([;#].*)?$/.exec(rest)?.[2] ?? rest.replace(/\s*;.*|\s+#.*/, '');
    const values = sections.get(current) ?? new Map<string, string>();
    sections.set(current, values);
    if (!KEYS.includes(key)) continue;
    if (!/^[!#-&(-~]*$/.test(value))
      throw refuse(`${key} has a space, a stray quote or another character that no credential has.`);
    if (values.has(key) && values.get(key) !== value)
      throw refuse(`${key} is given twice, with different values. Give each client a section of its own.`);
    values.set(key, value);
  }
  return sections;
}
