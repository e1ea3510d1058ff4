import { encodePath } from '../../http/allow-list.ts';
import type { Transport } from '../../http/gateway.ts';
import { partsOf } from '../file-text.ts';
import type { Repository } from '../repository.ts';
import type { Place } from './address.ts';
import { connect } from './connect.ts';
import { HostedRequests } from './requests.ts';
import { headOfBase, Objects, treeAt } from './trees.ts';

export interface HostedSettings extends Place {
  branch: string;
  /** For reading. A public repository needs none. */
  token?(): string | undefined;
  /** For requests alone. */
  requestToken?(): string | undefined;
}

/** A repository at GitHub, GitLab or Gitea, through its API. Throws a `Failure` for an address that is not one's. */
export function hostedRepository(settings: HostedSettings, transport: Transport): Repository {
  const { branch, token, requestToken } = settings;
  const { host, address, callsFor } = connect(settings, transport);
  const reading = callsFor('reading', token);
  const objects = new Objects();
  return {
    name: `${address.path.join('/')} on ${branch}`,
    tree: async () => treeAt(reading, objects, await headOfBase(reading, branch)),
    linkTo({ file, line }, revision): string {
      // A parenthesis would end a link in Markdown.
      const path = encodePath([revision, ...partsOf(file)])
        .replaceAll('(', '%28')
        .replaceAll(')', '%29');
      return `${address.web}/${host.filePage}${path}#L${line}`;
    },
    requests: requestToken && new HostedRequests(host, callsFor('requests', requestToken), objects, branch),
  };
}
