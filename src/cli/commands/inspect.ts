import { explain, Failure } from '../../core/failure.ts';
import { createMask } from '../../core/secrets/mask.ts';
import { count } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import { extractResources, isSupported } from '../../engine/states/extract-resources.ts';
import type { Format, StateInstance } from '../../iac/document.ts';
import { readDocument } from '../../iac/read-document.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { readFileBytes } from '../../sources/file/file-source.ts';
import { passphrasesIn } from '../parser.ts';
import { zstd } from '../parser-zstd.ts';
import { print, printable, printJson } from '../terminal.ts';

interface Entry {
  address: string;
  type: string;
  supported: boolean;
  sourcePosition?: string;
  notes?: string[];
}

interface Inspection {
  format: Format;
  serial?: number;
  lineage?: string;
  warnings: string[];
  resources: Entry[];
}

export async function inspect(file: string, options: { format: 'text' | 'json' }): Promise<void> {
  const inspection = await inspectFile(file).catch((error) => {
    throw new Failure(`${file}: ${explain(error)}`);
  });
  if (options.format === 'json') return printJson({ schema: 1, ...inspection });

  const { format, serial, warnings, resources } = inspection;
  const supported = resources.filter((resource) => resource.supported).length;
  print(`${format}${serial === undefined ? '' : `, serial ${serial}`}`);
  print(`${count(resources.length, 'resource')}, of which Driftline compares ${supported}`);
  for (const { supported, address, sourcePosition, notes = [] } of resources) {
    const position = sourcePosition ? `  (${sourcePosition})` : '';
    print(printable(`  ${supported ? 'compared    ' : 'not compared'}  ${address}${position}`));
    for (const note of notes) print(printable(`${' '.repeat(18)}${note}`));
  }
  for (const warning of warnings) print(`Warning: ${warning}`);
}

async function inspectFile(file: string): Promise<Inspection> {
  const passphrases = passphrasesIn(process.env);
  const document = await readDocument(await readFileBytes(file), { passphrase: passphrases.openTofu, zstd });
  // Extracting the resources finds what a scan would stumble on, such as a wrong passphrase. No value is printed, so any key will do.
  const mask = createMask(new Uint8Array(32));
  const keys = { passphrase: passphrases.pulumi };
  const { resources, warnings } = await extractResources(document, {
    stateName: file,
    providers: PROVIDERS,
    mask,
    keys,
  });
  const extracted = new Map(resources.map((resource) => [resource.address, resource]));
  const { format, serial, lineage, planned, instances } = document;
  const entries = (planned ?? instances).map((instance) => entryOf(instance, extracted.get(instance.address)));
  return { format, serial, lineage, warnings, resources: entries };
}

function entryOf(instance: StateInstance, resource: Resource | undefined): Entry {
  const { address, type, sourcePosition } = instance;
  const notes = [...((resource ?? instance).notes ?? []), ...(resource?.fault ? [resource.fault] : [])];
  return {
    address,
    type,
    supported: isSupported(instance, PROVIDERS),
    sourcePosition,
    ...(notes.length > 0 && { notes }),
  };
}
