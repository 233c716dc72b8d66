import { Command } from 'commander';
import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { addFlags, readFlags } from '../../src/cli/flags.ts';
import { fit, loadModel, saveModel, topicStability } from '../../src/index.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { SettingsSchema } from '../../src/project/settings.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { planted } from '../support/planted.ts';

// A new model with an option, a setting and a tensor of its own, added as docs/contributing.md says.
vi.mock('../../src/models/methods/index.ts', async (original) => {
  const { number } = await import('../../src/core/options.ts');
  const { emRule } = await import('../../src/models/rules/em.ts');
  const cool = {
    kind: 'cool',
    label: 'Cool EM',
    advice: 'For testing.',
    citation: ['a cool model', 'cool updates'],
    options: { coolDown: { type: number(0, 0.5), help: 'How far to cool', default: 0.1, label: 'Cooling' } },
    maxPasses: 12,
    inherits: ['coolDown'],
    kernels: [],
    trainer: async () => ({
      train(run, space) {
        const { coolDown, topics } = run.plan;
        run.settings.coolDown = coolDown;
        run.readTensors = async () => ({ warmth: new Float32Array(topics).fill(1 - coolDown) });
        return run.fitBy(space, () => emRule(space, { temperature: 1 - coolDown }));
      },
    }),
    foldIn: (space, { warmth }) => ({
      rule: emRule(space, { fixedTopics: true, temperature: warmth[0] }),
      passes: 20,
    }),
    tensors: { warmth: { dtype: 'F32', axes: ['topics'] } },
    describe: ({ settings }) => [`It was cooled by ${settings.coolDown}.`],
  };
  return { ...(await original()), cool };
});

const { corpus } = planted();

test('a registered method fits, is stored, infers, is continued, checked and described', async () => {
  const model = loadModel(saveModel(await fit(corpus, { model: 'cool', topics: 5, coolDown: 0.25 })));
  expect(model).toMatchObject({
    kind: 'cool',
    warmth: new Float32Array(5).fill(0.75),
    training: { passes: 12 },
  });
  const { docTopic } = await model.infer(corpus);
  expect([...docTopic.subarray(0, 10)]).toEqual(
    [...model.docTopic.subarray(0, 10)].map((share) => expect.closeTo(share, 1)),
  );
  expect((await fit(corpus, { from: model })).training).toMatchObject({
    method: 'cool',
    settings: { coolDown: 0.25 },
  });
  expect((await topicStability(model, corpus, { seeds: 1 })).verdict).toBe('reliable');
  expect(describeMethods(model, corpus, 0)).toMatch(
    /a cool model with 5 topics by cool updates.*cooled by 0\.25/,
  );
});

test('its option has a default, a check, a flag and a place in a project, and no other method takes it', async () => {
  expect((await fit(corpus, { model: 'cool', topics: 2 })).training.settings.coolDown).toBe(0.1);
  await expect(fit(corpus, { model: 'cool', topics: 2, coolDown: 1 })).rejects.toThrow(
    'coolDown must be a number from 0 to 0.5',
  );
  await expect(fit(corpus, { topics: 2, coolDown: 0.2 })).rejects.toThrow("use model: 'cool'");

  const command = addFlags(new Command(), { Fitting: FIT_OPTIONS });
  expect(command.helpInformation()).toMatch(/--cool-down <n>\s+How far to cool\. For cool \(default: 0\.1\)/);
  command.parse(['--model', 'cool', '--cool-down', '0.3'], { from: 'user' });
  expect(await readFlags(command, FIT_OPTIONS)).toEqual({ model: 'cool', coolDown: 0.3 });
  const settings = { text: {}, fit: { method: 'cool', coolDown: 0.3 } };
  expect(v.parse(SettingsSchema, settings)).toEqual(settings);
});
