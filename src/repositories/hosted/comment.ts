import { Failure } from '../../core/failure.ts';
import type { Transport } from '../../http/gateway.ts';
import type { Place } from './address.ts';
import { connect } from './connect.ts';
import { onceMoreIfUnsure } from './refusals.ts';
import { safeMarkdown } from './text.ts';

export interface CommentTarget extends Place {
  number: number;
  token: string;
  /** Tells this comment from Driftline's others on the same request. */
  name: string;
}

/** Adds the comment, or edits the one that this token's user left under the same name. */
export async function keepComment(target: CommentTarget, markdown: string, transport: Transport): Promise<void> {
  const { number, name, token } = target;
  if (name.length > 100) throw new Failure("The comment's name is longer than 100 characters.");
  const { host, callsFor } = connect(target, transport);
  const calls = callsFor('comments', () => token);
  const marker = `<!-- driftline:${encodeURIComponent(name.toWellFormed()).replaceAll('-', '%2D')} -->`;
  const body = `${marker}\n\n${safeMarkdown(markdown, host.longestText - marker.length - 2)}`;
  const user = await calls.user();
  await onceMoreIfUnsure(async () => {
    // Anyone can write the marker, and quoting the comment copies it.
    const own = (await calls.comments(number)).find(({ author, body }) => author === user && body.startsWith(marker));
    if (!own) await calls.addComment(number, body);
    else if (own.body !== body) await calls.editComment(number, own.id, body);
  });
}
