import { expect, test } from 'vitest';
import { edgeGridAuthorization } from '../../src/providers/akamai/api/edgegrid.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

test.skipIf(!CORPUS)("every one of Akamai's published signing vectors", () => {
  const vectors = corpusJson('akamai/edgegrid-signing-vectors.json');
  const now = Date.parse(vectors.timestamp.replace(/^(\d{4})(\d\d)(\d\d)/, '$1-$2-$3'));
  expect(vectors.cases).toHaveLength(15);
  for (const { testName, request, expectedAuthorization } of vectors.cases) {
    const headers = Object.assign({}, ...(request.headers ?? []));
    const signedHeaders = vectors.headers_to_sign
      .filter((name) => name in headers)
      .map((name) => `${name.toLowerCase()}:${headers[name].trim().replace(/\s+/g, ' ')}`)
      .join('\t');
    const unsigned = { method: request.method, url: new URL(request.path, vectors.base_url), body: request.data };
    const signing = { now, nonce: vectors.nonce, signedHeaders, signedBodyBytes: vectors.max_body };
    expect(edgeGridAuthorization(vectors, unsigned, signing), testName).toBe(expectedAuthorization);
  }
});
