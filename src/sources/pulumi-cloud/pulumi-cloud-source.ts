import { parseBaseUrl } from '../../core/base-url.ts';
import { explain } from '../../core/failure.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { Client } from '../hosted/client.ts';
import { choose, sourceName, unreadable } from '../hosted/handles.ts';
import { since } from '../hosted/instant.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import { decrypt } from './decrypt.ts';
import type { PulumiCloudSettings } from './settings.ts';
import { earlierExports, listStacks, readExport, type Stack, type StackStatus } from './stacks.ts';
import { StatusCache } from './status-cache.ts';
import { PulumiToken } from './token.ts';

const PUBLIC_URL = 'https://api.pulumi.com';
const CHECK_ACCESS = 'Check organization and project, and that the token has read permission on the stack.';

export function pulumiCloudSource(settings: PulumiCloudSettings, context: SourceContext): Source {
  const { url = PUBLIC_URL, organization, project = '' } = settings;
  const nameOf = (...path: string[]): string => sourceName('pulumi', url, PUBLIC_URL, organization, ...path);
  const base = (): string => parseBaseUrl(url, 'url');
  const token = new PulumiToken(settings, base, context);
  const client = new Client(
    {
      label: 'Pulumi Cloud',
      base,
      headers: () => ({ ...token.headers(), accept: 'application/vnd.pulumi+9' }),
      renew: (refused) => token.renew(refused),
      advice: {
        401: 'Check that the token has not expired, or run `pulumi login` again.',
        403: CHECK_ACCESS,
        404: CHECK_ACCESS,
      },
    },
    context,
  );
  const statuses = new StatusCache(client);

  function handleOf(name: string, stack: Stack, status: StackStatus): StateHandle | undefined {
    const lock = lockOf(status);
    const isBusy = lock.status === 'held';
    const isInFirstUpdate = isBusy && status.version === 1 && !stack.resourceCount;
    if (status.version === 0 || isInFirstUpdate) return undefined;
    return {
      name,
      // A running update keeps saving under one number, and a stack that is made again repeats its numbers.
      version: isBusy ? crypto.randomUUID() : `${status.version}:${status.activeUpdate}:${stack.lastUpdate}`,
      lock,
      modifiedAt: stack.lastUpdate || undefined,
      read: () => readExport(client, stack),
      history: (limit) => earlierExports(client, stack, status.version, limit),
      decrypt: (ciphertexts) => decrypt(client, stack, ciphertexts),
    };
  }

  return {
    name: nameOf(project),
    async list(): Promise<StateHandle[]> {
      const { chosen, missing } = choose(await listStacks(client, settings), {
        source: nameOf(project),
        globs: settings.stacks,
        namesOf: ({ projectName, stackName }) => [stackName, `${projectName}/${stackName}`],
        noun: 'stack',
      });
      const statusOf = statuses.nextRound(chosen);
      const handles = await Promise.all(
        chosen.map((stack) => {
          const name = nameOf(stack.projectName, stack.stackName);
          return statusOf(stack).then(
            (status) => handleOf(name, stack, status),
            (error) => unreadable(name, explain(error)),
          );
        }),
      );
      return [...handles.filter((handle) => handle !== undefined), ...missing];
    },
  };
}

/** A preview saves nothing and blocks nobody. */
function lockOf({ currentOperation: operation }: StackStatus): StateLock {
  if (!operation || operation.kind === 'preview') return { status: 'free' };
  const author = operation.author ? ` by ${operation.author}` : '';
  return { status: 'held', description: `${operation.kind}${author}${since(operation.started)}` };
}
