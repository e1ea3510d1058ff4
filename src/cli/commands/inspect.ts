import { explain, Failure } from '../../core/failure.ts';
import { count } from '../../core/words.ts';
import type { StateDocument } from '../../iac/document.ts';
import { readDocument } from '../../iac/read-document.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { readFileBytes } from '../../sources/file/file-source.ts';
import { print, printable, printJson } from '../terminal.ts';

export async function inspect(file: string, { format }: { format: 'text' | 'json' }): Promise<void> {
  const document = await read(file);
  const resources = document.instances.map((instance) => ({
    address: instance.address,
    type: instance.type,
    supported: PROVIDERS.some((provider) => provider.recognise(instance) !== undefined),
  }));
  const { serial, lineage } = document;
  if (format === 'json') return printJson({ schema: 1, format: document.format, serial, lineage, resources });

  const supported = resources.filter((resource) => resource.supported).length;
  print(`${document.format}${serial === undefined ? '' : `, serial ${serial}`}`);
  print(`${count(resources.length, 'resource')}, of which Driftline compares ${supported}`);
  for (const resource of resources)
    print(`  ${resource.supported ? 'compared    ' : 'not compared'}  ${printable(resource.address)}`);
}

async function read(file: string): Promise<StateDocument> {
  try {
    return readDocument(await readFileBytes(file));
  } catch (error) {
    throw new Failure(`${file}: ${explain(error)}`);
  }
}
