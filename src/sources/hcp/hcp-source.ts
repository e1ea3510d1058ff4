import { parseBaseUrl } from '../../core/base-url.ts';
import { explain } from '../../core/failure.ts';
import { Client } from '../hosted/client.ts';
import { choose, sourceName, unreadable } from '../hosted/handles.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import type { HcpSettings } from './settings.ts';
import { createdAt, currentVersionId, earlierVersions, readVersion } from './state-versions.ts';
import { hcpToken } from './token.ts';
import { listWorkspaces, type Workspace } from './workspaces.ts';

const PUBLIC_URL = 'https://app.terraform.io';
const GRANT_ACCESS = "Give the token's team the permission to read state versions on the workspace.";

export function hcpSource(settings: HcpSettings, context: SourceContext): Source {
  const { url = PUBLIC_URL, organization } = settings;
  const source = sourceName('hcp', url, PUBLIC_URL, organization);
  const base = (): string => parseBaseUrl(url, 'url').replace(/\/api\/v2$/, '');
  const client = new Client(
    {
      label: 'HCP Terraform',
      base,
      headers: () => ({ authorization: `Bearer ${hcpToken(settings, new URL(base()).host, context)}` }),
      advice: {
        401: 'Check that the token is for this host and has not expired, or run `terraform login` again.',
        403: GRANT_ACCESS,
        404: "Check organization, and that the token's team may read the workspace and its state versions.",
      },
    },
    context,
  );

  async function handleOf(name: string, workspace: Workspace): Promise<StateHandle | undefined> {
    const { lock, stateVersionId } = workspace;
    if (!workspace.mayReadState)
      return { ...unreadable(name, `The token may not read this state. ${GRANT_ACCESS}`), lock };
    const currentId = stateVersionId === undefined ? await currentVersionId(client, workspace.id) : stateVersionId;
    if (!currentId) return undefined;
    return {
      name,
      version: currentId,
      lock,
      askModifiedAt: () => createdAt(client, currentId),
      read: () => readVersion(client, currentId),
      history: (limit) => earlierVersions(client, { organization, workspace: workspace.name, currentId }, limit),
    };
  }

  return {
    name: source,
    async list(): Promise<StateHandle[]> {
      const { chosen, missing } = choose(await listWorkspaces(client, settings), {
        source,
        globs: settings.workspaces,
        namesOf: ({ name }) => [name],
        noun: 'workspace',
      });
      const handles = await Promise.all(
        chosen.map((workspace) => {
          const name = `${source}/${workspace.name}`;
          return handleOf(name, workspace).catch((error) => unreadable(name, explain(error)));
        }),
      );
      return [...handles.filter((handle) => handle !== undefined), ...missing];
    },
  };
}
