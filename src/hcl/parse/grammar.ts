// Loaded on first use. The WebAssembly is inlined, so that the command, the tests and a browser all find it alike.
import grammarUrl from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm?url&inline';
import { Language, Parser } from 'web-tree-sitter';
import runtimeUrl from 'web-tree-sitter/web-tree-sitter.wasm?url&inline';
import { once } from '../../core/collections.ts';

function bytesOf(dataUrl: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (character) => character.charCodeAt(0));
}

const language = once(async () => {
  await Parser.init({ wasmBinary: bytesOf(runtimeUrl).buffer });
  return Language.load(bytesOf(grammarUrl));
});

/** Its memory is freed only by `delete()`. */
export async function newParser(): Promise<Parser> {
  const hcl = await language();
  return new Parser().setLanguage(hcl);
}
