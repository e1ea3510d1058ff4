// Code that real Terraform has just applied asks for nothing but what its state holds, once both are in normal form.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { departures } from '../../src/core/code/asked.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { isUnknown } from '../../src/core/value/value.ts';
import { fieldsInCode } from '../../src/engine/code/meaning/code-fields.ts';
import { StateReader } from '../../src/engine/states/state-reader.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { folderRepository } from '../../src/repositories/folder/folder-repository.ts';
import { CORPUS } from '../support/files.ts';

const digestKey = new Uint8Array(32);
const mask = createMask(digestKey);

describe.skipIf(!CORPUS)('what code asks for, against the state that Terraform made from it', () => {
  it.each([
    ['fastly/real-provider/estate/code', 'envs/prod', '../compute-log-deleted/terraform.tfstate'],
    ['azure/real-provider', '.', 'terraform.tfstate'],
    ['azure/real-provider/v3.62.1', '.', 'terraform.tfstate'],
  ])('%s', async (name, module, stateFile) => {
    const folder = join(CORPUS ?? '', name);
    const code = await loadCode(await folderRepository(folder, name).tree(), { module, varFiles: [] });
    const reader = new StateReader({ sources: [], providers: PROVIDERS, digestKey }, { now: () => 0 });
    const { resources } = await reader.parse(readFileSync(join(folder, stateFile)), stateFile);
    const resourceAt = (address) => resources.find((one) => one.address === address);

    const disagreements = resources.flatMap((resource) => {
      const provider = PROVIDERS.find((one) => one.name === resource.provider);
      const fields = fieldsInCode(resource, { code, provider, mask, resourceAt });
      if (!fields) return `${resource.address} is not read`;
      return departures(provider.tableOf(resource), resource.fields, fields, mask)
        .overlapping([])
        .filter(({ live }) => !isUnknown(live))
        .map(({ path, kind }) => `${resource.address} ${path.join('.')} ${kind}`);
    });
    expect(resources.length).toBeGreaterThan(3);
    expect(disagreements).toEqual([]);
  });
});
