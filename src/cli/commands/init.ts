import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { Failure } from '../../core/failure.ts';
import { count } from '../../core/text/words.ts';
import { USUAL_NAMES } from '../config/files.ts';
import { jsonSchema } from '../config/schema.ts';
import { discover } from '../init/discover.ts';
import { print, printJson, warn } from '../terminal.ts';
import { writeText } from '../write-text.ts';

const SCHEMA_FILE = 'driftline.schema.json';

const EXAMPLES = `
# labels:
#   production: ['*prod*']
# standby: ['shop-green']
# ignore:
#   - path: backend > * > weight
#     service: shop
#     reason: The traffic controller owns the weights.
# secrets:
#   - path: items > api_key
`;

export async function init({ force }: { force?: boolean }): Promise<void> {
  const existing = USUAL_NAMES.find((name) => existsSync(name));
  if (existing && !force) throw new Failure(`${existing} is there already. Add --force to replace it.`);
  const { sources, connections, notes } = await discover(process.env);

  const name = existing ?? USUAL_NAMES[0];
  const header = `# yaml-language-server: $schema=${SCHEMA_FILE}\n# This file says where secrets are, and holds none.\n`;
  // The configuration goes last, so that a run that fails leaves nothing for the next to refuse.
  writeText(SCHEMA_FILE, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
  writeText(name, header + stringify({ version: 1, sources, connections }, { singleQuote: true }) + EXAMPLES);

  print(
    `Wrote ${name} with ${count(sources.length, 'source')} and ${count(connections.length, 'connection')}, and ${SCHEMA_FILE} for your editor.`,
  );
  for (const note of notes) warn(note);
  if (sources.length + notes.length === 0)
    warn('No state, initialised backend or Pulumi project was found under this folder. Add a source.');
  print('Next, run `driftline doctor` to test it.');
}

export function schema(): void {
  printJson(jsonSchema());
}
