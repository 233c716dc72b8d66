import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checksum } from '../../src/formats/model-file/checksum.ts';
import { loadModel, saveModel } from '../../src/formats/model-file/index.ts';
import { fitLda, fitPlsa, modelData } from '../../src/models/index.ts';
import { buildCorpus } from '../../src/text/index.ts';
import { SENTENCE_FIELDS, smallModel } from './fixtures.ts';

const refusal = (pattern = /./) =>
  expect.objectContaining({ code: 'invalid-model', message: expect.stringMatching(pattern) });

function headerOf(bytes) {
  const length = Buffer.from(bytes).readUInt32LE(0);
  return { start: 8 + length, header: JSON.parse(Buffer.from(bytes.subarray(8, 8 + length)).toString()) };
}

/** A saved model, changed in place and given a true checksum, as a faulty writer might leave it. */
function forged(change) {
  const file = Buffer.from(saveModel(smallModel()));
  change(file);
  file.writeUInt32LE(checksum(new DataView(Uint8Array.from(file).buffer), file.length - 4), file.length - 4);
  return file;
}

const replacing = (before, after) => forged((file) => file.write(after, file.indexOf(before)));

describe('a model file', () => {
  test.each([
    ['LDA', {}],
    ['named topics', { names: ['fruit', ''] }],
    ['Gibbs samples', { tokenTopics: Uint16Array.of(0, 1, 1) }],
    ['RATM', SENTENCE_FIELDS],
    ['a streamed fit', { docTopic: new Float32Array(), documentLengths: new Float32Array() }],
  ])('holds every field: %s', (_, fields) => {
    const model = smallModel(fields);
    const bytes = saveModel(model);
    expect(modelData(loadModel(bytes))).toEqual(modelData(model));
    expect(saveModel(loadModel(bytes))).toEqual(bytes);
  });

  test.each([fitLda, fitPlsa])('treats new text as the training text was treated', async (fit) => {
    const texts = ['New York has running trains', 'The trains run in New York', 'Pears and apples ripen'];
    const corpus = await buildCorpus(texts, { stem: true, joinPhrases: ['new york'], minDocuments: 1 });
    const model = await fit(corpus, { topics: 2, backend: 'reference', maxPasses: 5 });
    const loaded = loadModel(saveModel(model));
    const fresh = [['A train runs to NEW YORK, with a zebra'], { backend: 'reference' }];
    const inference = await loaded.infer(...fresh);
    expect([...inference.knownTokens, ...inference.unknownTokens]).toEqual([3, 1]);
    expect(inference.docTopic).toEqual((await model.infer(...fresh)).docTopic);
    expect(saveModel(loaded)).toEqual(saveModel(model));
  });

  test('takes a tokeniser again on load', async () => {
    const tokenizer = (text) => text.split('|');
    const corpus = await buildCorpus(['A b|C', 'A b|D'], { tokenizer, minDocuments: 1 });
    const bytes = saveModel(await fitLda(corpus, { topics: 2, backend: 'reference', maxPasses: 2 }));
    const { knownTokens } = await loadModel(bytes, { tokenizer }).infer(['A b|C'], { backend: 'reference' });
    expect(knownTokens[0]).toBe(2);
    await expect(loadModel(bytes).infer(['A b'])).rejects.toThrow(/tokeni[sz]er/);
  });

  test('keeps any spelling of a word', () => {
    const word = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\uD800', '\uFEFF', '\n', '__proto__'),
    );
    const property = fc.property(fc.uniqueArray(word, { minLength: 4, maxLength: 4 }), (vocabulary) => {
      expect(loadModel(saveModel(smallModel({ vocabulary }))).vocabulary).toEqual(vocabulary);
    });
    fc.assert(property, { seed: 1 });
  });

  test('is safetensors: aligned tensors with no gaps, and a header that does not grow with the words', () => {
    const bytes = saveModel(smallModel({ tokenTopics: Uint16Array.of(1) }));
    const { start, header } = headerOf(bytes);
    const { __metadata__: metadata, ...tensors } = header;
    expect(metadata).toEqual({ format: 'webtopics', version: '2', kind: 'lda' });
    expect(JSON.stringify(header)).not.toContain('apple');
    expect(tensors.topicWord.shape).toEqual([2, 4]);
    let end = 0;
    for (const { dtype, data_offsets: offsets } of Object.values(tensors)) {
      expect(offsets[0]).toBe(end);
      expect((start + end) % { F32: 4, U16: 2, U8: 1 }[dtype]).toBe(0);
      end = offsets[1];
    }
    expect(start + end).toBe(bytes.length);
  });

  test('opens from any place in a buffer, and shares no memory with it', () => {
    const bytes = Buffer.concat([Buffer.alloc(1), saveModel(smallModel())]).subarray(1);
    const model = loadModel(bytes);
    bytes.fill(0);
    expect(modelData(model)).toEqual(modelData(smallModel()));
    expect(loadModel(saveModel(model).buffer).topics).toBe(2);
  });

  test('has the checksum that scikit-learn calls murmurhash3_32', () => {
    expect(checksum(new DataView(new TextEncoder().encode('testtest').buffer), 4)).toBe(0xba6bd213);
  });
});

describe('loadModel refuses', () => {
  const bytes = saveModel(smallModel());

  test('a file cut anywhere, or lengthened', () => {
    for (let end = 0; end < bytes.length; end++)
      expect(() => loadModel(bytes.subarray(0, end))).toThrow(refusal());
    expect(() => loadModel(bytes.subarray(0, -9))).toThrow(refusal(/cut short/));
    expect(() => loadModel(Buffer.concat([bytes, Buffer.alloc(4)]))).toThrow(refusal());
  });

  test('a change to any byte', () => {
    for (let i = 0; i < bytes.length; i++) {
      for (const mask of [0x01, 0x80])
        expect(() => loadModel(bytes.with(i, bytes[i] ^ mask))).toThrow(refusal());
    }
  });

  test('arbitrary bytes and headers', () => {
    const framed = fc.json().map((json) => {
      const file = Buffer.concat([Buffer.alloc(8), Buffer.from(json)]);
      file.writeUInt32LE(file.length - 8);
      return file;
    });
    const property = fc.property(fc.oneof(fc.uint8Array(), framed), (file) => {
      expect(() => loadModel(file)).toThrow(refusal());
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    ['"version":"2"', '"version":"3"', /version 3.*Update webtopics/],
    ['"format":"webtopics"', '"format":"something"', /not a webtopics model/],
    ['"shape":[4,2]', '"shape":[2,4]', /wordCounts must be F32 of shape \[4, 2\]/],
    ['"shape":[3,2]', '"shape":[9,2]', /documentLengths has 3 numbers/],
    ['"dtype":"F32"', '"dtype":"I32"', /must be F32/],
    ['"eta":', '"eat":', /no eta/],
    ['"topics":2', '"topics":3', /wordCounts has 8 numbers/],
    ['"history"', '"mystery"', /training/],
    ['"apple"', '1234567', /vocabulary/],
  ])('%s changed to %s', (before, after, message) => {
    expect(() => loadModel(replacing(before, after))).toThrow(refusal(message));
  });

  test.each([NaN, Infinity, -1])('the number %d, which saveModel will not write either', (value) => {
    expect(() => loadModel(forged((file) => file.writeFloatLE(value, headerOf(file).start)))).toThrow(
      refusal(/wordCounts holds/),
    );
    expect(() => saveModel(smallModel({ alpha: Float32Array.of(1, value) }))).toThrow(refusal(/alpha holds/));
  });

  test('a path in place of bytes', () => {
    expect(() => loadModel('model.safetensors')).toThrow(/Uint8Array/);
  });
});
