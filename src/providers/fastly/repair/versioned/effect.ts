// What traffic notices of a new version.

import { unique } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { quoted, quotedList } from '../../../../core/text/words.ts';
import { type Group, isSecret, keysAt, valueAt } from '../../../../core/value/value.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import { membershipAt, membersOf, weightOf } from '../../compare/directors.ts';
import { heldBy } from '../../kinds/contents.ts';
import { isLogging } from '../../read/raw-version.ts';
import { IMAGE_SETTINGS, titleOf } from './parts.ts';

const BY_BLOCK = new Map(
  Object.entries({
    'Requests to origins use the restored settings.': ['backend', 'director', 'default_host'],
    'Health checks change, and with them which backends count as healthy.': ['healthcheck'],
    'Caching changes for what is fetched from now on. Nothing is purged.': [
      ...['cache_setting', 'default_ttl', 'stale_if_error', 'stale_if_error_ttl', 'gzip', IMAGE_SETTINGS],
    ],
    'The rules that handle requests and responses change.': [
      ...['condition', 'header', 'request_setting', 'response_object', 'snippet', 'dynamicsnippet', 'vcl'],
    ],
    'Rate limiting changes, and with it which clients are turned away.': ['rate_limiter'],
    'Whether clients are offered HTTP/3 changes.': ['http3'],
    'The stores that the package can open change.': ['resource_link'],
  }).flatMap(([sentence, blocks]) => blocks.map((block) => [block, sentence])),
);

export function effectOf(before: Group, changes: readonly Change[]): string {
  const after = withChanges(before, changes);
  const shifts = keysAt(after, 'director')
    .filter((director) => shares(before, director) !== shares(after, director))
    .map((director) => `Director ${quoted(director)} sends its traffic to ${shares(after, director) || 'no backend'}.`);
  const isShift = ({ path }: Change): boolean => shifts.length > 0 && ['weight', 'backends'].includes(path[2] ?? '');
  return unique([...shifts, ...changes.filter((change) => !isShift(change)).map(sentenceFor)]).join(' ');
}

function sentenceFor({ path, to }: Change): string {
  const [block = '', name = '', field] = path;
  const title = titleOf([block, name]);
  if (field === 'comment') return 'Traffic does not notice a comment.';
  if (isLogging(block))
    return field === undefined
      ? `Logging to ${title} ${to === undefined ? 'stops' : 'resumes'}.`
      : `Logging to ${title} changes, which clients do not notice.`;
  if (block === 'domain') return `Fastly ${to === undefined ? 'stops serving' : 'serves'} ${quoted(name)}.`;
  if (block === 'backend' && field === undefined && to === undefined) return `The ${title} gets no more traffic.`;
  const contents = field === undefined && heldBy(block);
  if (contents) return `The ${title} ${to === undefined ? `goes, with its ${contents}` : 'comes back empty'}.`;
  return BY_BLOCK.get(block) ?? 'Requests are handled with the restored settings.';
}

/** Such as `“east” 99%, “west” 1%`. Empty when no member has a weight. */
export function shares(content: Group, director: string): string {
  const members = membersOf(content, director);
  if (members.some((backend) => isSecret(valueAt(content, 'backend', backend, 'weight')))) return quotedList(members);
  const total = members.reduce((sum, backend) => sum + weightOf(content, backend), 0);
  const share = (backend: string): string =>
    `${quoted(backend)} ${Math.round((100 * weightOf(content, backend)) / total)}%`;
  return total > 0 ? members.map(share).join(', ') : '';
}

export function emptiedDirectors(before: Group, changes: readonly Change[]): string[] {
  const after = withChanges(before, changes);
  return keysAt(after, 'director').filter((director) => shares(before, director) && !shares(after, director));
}

export function deletesOrDrains({ path, to }: Change): boolean {
  if (to === undefined) return path.length === 2 || membershipAt(path) !== undefined;
  if (path[0] === 'backend' && path[2] === 'auto_loadbalance') return to !== true;
  if (path[0] === 'backend' && path[2] === 'request_condition') return true;
  // A masked weight may be 0.
  return path[2] === 'weight' && (to === 0 || isSecret(to));
}
