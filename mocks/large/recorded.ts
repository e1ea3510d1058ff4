// Accounts as the corpus has them: the answer to every read, by "GET path".
import type { Account } from '../azure/console/account.ts';
import type { ArmResource } from '../azure/model.ts';

export type FastlyRecording = Record<string, { status: number; body: unknown }>;
export type AzureRecording = Record<string, ArmResource | { value: ArmResource[] }>;

export function replayFastly(recording: FastlyRecording, request: Request): Response {
  const { status, body } = recording[`${request.method} ${new URL(request.url).pathname}`] ?? { status: 404, body: {} };
  return Response.json(body, { status });
}

export function loadFrontDoor(account: Account, recording: AzureRecording): void {
  for (const body of Object.values(recording)) if (!('value' in body)) account.load(body);
}
