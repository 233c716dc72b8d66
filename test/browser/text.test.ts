import { expect, test } from 'vitest';
import { buildCorpus } from '../../src/text/index.ts';

test('a page segments Chinese, Japanese and Thai', async () => {
  const { vocabulary } = await buildCorpus([
    '我們都在這裡的酒店，他也是',
    '私は経済を勉強しています',
    'อาหารที่ตลาด',
  ]);
  expect(vocabulary).toEqual(['酒店', '経済', '勉強', 'อาหาร', 'ตลาด']);
});
