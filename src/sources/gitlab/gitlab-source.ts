import { parseBaseUrl } from '../../core/base-url.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { tolerate } from '../../http/refusal.ts';
import { Client } from '../hosted/client.ts';
import { requireToken } from '../hosted/credentials.ts';
import { choose, sourceName } from '../hosted/handles.ts';
import { Instant, since } from '../hosted/instant.ts';
import type { EarlierState, Source, SourceContext, StateHandle } from '../source.ts';
import type { GitlabSettings } from './settings.ts';
import { CHECK_ACCESS, type GitlabState, listStates } from './states.ts';

const PUBLIC_URL = 'https://gitlab.com';
const LONGEST_SERIAL_GAP = 20;

export function gitlabSource(settings: GitlabSettings, context: SourceContext): Source {
  const { url = PUBLIC_URL } = settings;
  const project = String(settings.project);
  const source = sourceName('gitlab', url, PUBLIC_URL, project);
  const token = (): string =>
    requireToken(
      settings.token ? context.reveal(settings.token) : context.environment.GITLAB_TOKEN,
      "Set GITLAB_TOKEN, or the source's token.",
    );
  const client = new Client(
    {
      label: 'GitLab',
      base: () => parseBaseUrl(url, 'url').replace(/\/api\/v4$/, ''),
      headers: () => ({ authorization: `Bearer ${token()}` }),
      advice: {
        401: 'Use a personal, project or group access token that has not expired. A CI job token cannot list states.',
        403: CHECK_ACCESS,
        404: CHECK_ACCESS,
        422: 'The state may be awaiting deletion. Check it on the Terraform states page.',
      },
    },
    context,
  );

  function handlesOf(state: GitlabState): StateHandle[] {
    if (!state.latestVersion) return [];
    const { serial, updatedAt } = state.latestVersion;
    const path = `/api/v4/projects/${segment(project)}/terraform/state/${segment(state.name)}`;
    return [
      {
        name: `${source}/${state.name}`,
        // A state that is deleted and pushed again can repeat a serial.
        version: `${state.id}:${serial}:${updatedAt}`,
        lock: lockOf(state),
        modifiedAt: updatedAt,
        read: async () => (await client.download(client.url(path))).body,
        history: (limit) => earlierStates(client, path, serial, limit),
      },
    ];
  }

  return {
    name: source,
    async list(): Promise<StateHandle[]> {
      const { chosen, missing } = choose(await listStates(client, project), {
        source,
        globs: settings.states,
        namesOf: ({ name }) => [name],
        noun: 'state',
      });
      return [...chosen.flatMap(handlesOf), ...missing];
    },
  };
}

function lockOf({ lockedAt, lockedByUser }: GitlabState): StateLock {
  if (lockedAt === null) return { status: 'free' };
  const holder = lockedByUser ? ` by ${lockedByUser.username}` : '';
  return { status: 'held', description: `an operation${holder}${since(Instant.parse(lockedAt))}` };
}

/** GitLab has no list of a state's versions, and serials have gaps, so each one is asked for. */
async function earlierStates(client: Client, path: string, current: number, limit: number): Promise<EarlierState[]> {
  const found: EarlierState[] = [];
  let gap = 0;
  for (let serial = current - 1; serial >= 0 && found.length < limit && gap < LONGEST_SERIAL_GAP; serial--) {
    const url = client.url(`${path}/versions/${serial}`);
    const isKept = await client.head(url).catch(tolerate(404));
    if (isKept) found.push({ id: String(serial), read: async () => (await client.download(url)).body });
    gap = isKept ? 0 : gap + 1;
  }
  return found;
}

/** Rails can take what follows a bare dot for a format. */
function segment(text: string): string {
  return encodeURIComponent(text).replaceAll('.', '%2E');
}
