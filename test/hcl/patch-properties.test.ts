import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../support/code.ts';
import { change, FORMATTED, load, MARKED, mixedChanges, patch, text } from '../support/patching.ts';

const unaligned = (source) => source.replace(/ +#/g, ' #');

test('a patch changes the traced value and no other byte', async () => {
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(MARKED)), text, async (mark, value) => {
    const path = ['input', ...MARKED[mark]];
    const { files, refused, after } = await patch(FORMATTED, [change('terraform_data.it', path, value)]);
    expect(refused).toEqual([]);
    expect((await load(after)).valueAt('terraform_data.it', path)).toMatchObject({ value });

    expect(files).toHaveLength(1);
    const [head, tail] = unaligned(files[0].before).split(mark === 'heredoc' ? /<<-EOT.*EOT/s : `«${mark}»`);
    const written = unaligned(files[0].after);
    const spaced = (source) => (mark === 'heredoc' ? source.replace(/ +=/g, ' =') : source);
    expect(spaced(written).slice(0, spaced(head).length)).toBe(spaced(head));
    expect(written.slice(written.length - tail.length)).toBe(tail);
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

test('changes, additions and removals can all be made together', async () => {
  const property = fc.asyncProperty(mixedChanges, async (changes) => {
    expect((await patch(FORMATTED, changes)).refused).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
});
