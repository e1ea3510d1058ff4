// The entry point of the parser's thread.
import { parentPort } from 'node:worker_threads';
import { type ParseRequest, parseState } from '../engine/states/parse-state.ts';
import { PROVIDERS } from '../providers/registry.ts';
import { buffersOf, packError, packState } from './parser-messages.ts';
import { zstd } from './parser-zstd.ts';

parentPort?.on('message', async (request: ParseRequest) => {
  const answer = await parseState(request, PROVIDERS, zstd).then(packState, packError);
  parentPort?.postMessage(answer, buffersOf(answer));
});
