/** Park and Miller's generator: the same numbers from 0 to 1 for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function pick<T>(choices: readonly T[], random: () => number): T | undefined {
  return choices[Math.floor(random() * choices.length)];
}

/** Some of these are tried again, and some make a read fail at once. */
const FAILURES: readonly (() => Response)[] = [
  () => Response.json({}, { status: 500 }),
  () => Response.json({}, { status: 503 }),
  () => Response.json({}, { status: 429, headers: { 'retry-after': '1' } }),
  () => Response.json({}, { status: 403 }),
  () => new Response('<h1>Down for maintenance</h1>'),
  () => {
    throw new TypeError('The connection broke');
  },
];

/** For that share of the requests, what goes wrong in place of an answer. */
export function failureAtRandom(share: number, random: () => number): Response | undefined {
  return random() < share ? pick(FAILURES, random)?.() : undefined;
}
