import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';

export interface StateFile {
  folder: string;
  path: string;
  /** Records the services as they are now, as an apply or a refresh would. */
  record(...serviceIds: string[]): Promise<void>;
  /** Takes the lock, as Terraform does for an apply. */
  lock(who: string): Promise<void>;
}

export async function createStateFile(fastly: FastlySimulator): Promise<StateFile> {
  const folder = await mkdtemp(join(tmpdir(), 'driftline-'));
  const path = join(folder, 'terraform.tfstate');
  let serial = 0;
  const record = (...serviceIds: string[]): Promise<void> => {
    const resources = serviceIds.map((id) => serviceResource(fastly.account, id));
    return writeFile(path, stateDocument(resources, { serial: ++serial }));
  };
  const lock = (who: string): Promise<void> => {
    const info = { ID: '1', Operation: 'OperationTypeApply', Who: who, Created: new Date().toISOString() };
    return writeFile(join(folder, '.terraform.tfstate.lock.info'), JSON.stringify(info));
  };
  return { folder, path, record, lock };
}
