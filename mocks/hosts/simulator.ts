import { type Clock, createManualClock } from '../clock.ts';
import { Faults } from '../shared/faults.ts';
import { type Served, serve } from '../shared/serve.ts';
import { createApi, TOKENS } from './api.ts';
import { GITEA } from './gitea.ts';
import { GITHUB } from './github.ts';
import { GITLAB } from './gitlab.ts';
import { type Changes, Repository } from './repository.ts';

const DIALECTS = { github: GITHUB, gitlab: GITLAB, gitea: GITEA };

export interface HostOptions {
  /** The repository's page. */
  readonly url?: string;
  readonly branch?: string;
  readonly files: Changes;
  readonly clock?: Clock;
}

export interface HostSimulator extends Served {
  readonly url: string;
  readonly tokens: typeof TOKENS;
  readonly faults: Faults;
  readonly repository: Repository;
}

/** A host with one private repository. */
export function createHost(name: keyof typeof DIALECTS, options: HostOptions): HostSimulator {
  const dialect = DIALECTS[name];
  const { url = dialect.defaultUrl, branch = 'main', files, clock = createManualClock() } = options;
  const repository = new Repository(branch, files);
  const faults = new Faults(clock);
  const served = serve({
    api: createApi(dialect, { url, fullName: new URL(url).pathname.slice(1), repository }),
    isApiPath: (pathname) => dialect.prefix.test(pathname),
    faults,
    notFoundBody: { message: 'Not Found' },
  });
  return { ...served, url, tokens: TOKENS, faults, repository };
}
