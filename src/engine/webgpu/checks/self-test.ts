import type { Engine, EngineRequest, KernelName } from '../../engine.ts';
import { awkwardCorpus } from '../../parity/awkward-corpus.ts';
import { blockCases } from '../../parity/block-cases.ts';
import { compareChances, SHARE_TOLERANCE } from '../../parity/chance-cases.ts';
import { compareKernels } from '../../parity/compare.ts';
import { type KernelCase, kernelCases, sweepName } from '../../parity/kernel-cases.ts';
import { certainDrawCases } from '../../parity/sampler-cases.ts';
import { type Scene, sceneRequest } from '../../parity/scene.ts';
import { sentenceCase, USUAL_SENTENCES } from '../../parity/sentence-case.ts';
import { wrongResult } from '../failures.ts';
import type { Owner } from '../owner.ts';
import { SEGMENT } from '../segments.ts';

/** Ten times what the tests allow, since WGSL lets `pow` and `log` be rougher than they usually are. */
const TOLERANCE = 1e-3;
/** The longest document has two segments, so that the merging kernel runs too. */
const CORPUS = { lengths: [SEGMENT + 3, 0, 1, 2, 5, 9, 17, 30, 4, 3], words: SEGMENT + 7 };

/** A kernel, or RATM's step with so many slots, for each number of which it is compiled anew. */
type Subject = KernelName | number;

/** For each device, the subjects that have passed, each with its number of topics. */
const passed = new WeakMap<GPUDevice, Set<string>>();

const isSampler = (subject: Subject) => subject === 'draw topics' || subject === 'sample tokens';

async function casesOf(scene: Scene, subjects: readonly Subject[]): Promise<KernelCase[]> {
  const cases = kernelCases(scene);
  if (subjects.some(isSampler)) cases.push(...(await certainDrawCases(scene)));
  if (subjects.includes('sweep, in blocks')) cases.push(...(await blockCases(scene)));
  const chosen = cases.filter(({ kernel }) => subjects.includes(kernel));
  for (const slots of subjects.filter((subject) => typeof subject === 'number'))
    chosen.push(await sentenceCase(scene, { ...USUAL_SENTENCES, window: slots - 1 }));
  return chosen;
}

/**
 * Compares each kernel with the reference on a tiny corpus, the first time that a device runs it with this number of
 * topics. The job does not wait for that, but gets no result until it has passed. The kernels that the request expects
 * are tested at once, which compiles them while the host prepares the corpus.
 *
 * `open` makes another engine with the same owner, whose work does not queue behind the job's.
 */
export function withSelfTest(
  engine: Engine,
  { topics, expectedKernels = [] }: EngineRequest,
  owner: Owner,
  open: (request: EngineRequest) => Engine,
): Engine {
  const known = passed.get(owner.device) ?? new Set<string>();
  passed.set(owner.device, known);
  const keyOf = (subject: Subject) => `${topics} ${subject}`;
  const used = new Set<Subject>();
  const untested: Subject[] = [];
  let tester: Engine | undefined;
  let tests = Promise.resolve();

  async function testAll(): Promise<void> {
    const subjects = untested.splice(0);
    if (subjects.length === 0) return;
    const corpus = awkwardCorpus(CORPUS);
    tester ??= open(sceneRequest(corpus, topics));
    const [errors, gaps] = await Promise.all([
      compareKernels(tester, corpus, { casesOf: (scene) => casesOf(scene, subjects) }),
      subjects.some(isSampler) ? compareChances(tester) : [],
    ]);
    const wrong =
      errors.find(({ error }) => error > TOLERANCE) ?? gaps.find(({ error }) => error > SHARE_TOLERANCE);
    if (wrong) throw wrongResult(engine.device, `the test "${wrong.kernel}" differs from the CPU's answer`);
    for (const subject of subjects) known.add(keyOf(subject));
  }

  /** Has the subject tested if it is new, and returns the engine to run it on. */
  function using(subject: Subject): Engine {
    if (used.has(subject) || known.has(keyOf(subject))) return engine;
    used.add(subject);
    untested.push(subject);
    tests = tests.then(testAll);
    tests.catch((error: unknown) => owner.fail(error));
    return engine;
  }

  const onceTested = async <T>(result: Promise<T>) => (await Promise.all([result, tests]))[0];

  expectedKernels.forEach(using);
  return {
    ...engine,
    finish: () => onceTested(engine.finish()),
    read: (table) => onceTested(engine.read(table)),
    readAssignments: (assignments) => onceTested(engine.readAssignments(assignments)),
    sweep: (task) => using(sweepName(task)).sweep(task),
    sweepBlocks: (task) => using('sweep, in blocks').sweepBlocks(task),
    temper: (task) => using('temper').temper(task),
    columnSums: (task) => using('column sums').columnSums(task),
    blend: (task) => using('blend').blend(task),
    normalise: (task) => using('normalise').normalise(task),
    expDigamma: (task) => using('exp-digamma').expDigamma(task),
    dirichletTerms: (task) => using('Dirichlet terms').dirichletTerms(task),
    drawTopics: (task) => using('draw topics').drawTopics(task),
    sampleTokens: (task) => using('sample tokens').sampleTokens(task),
    attend: (task) => using(task.slotPriors.length).attend(task),
    scoreDocuments: (task) => using('score documents').scoreDocuments(task),
    softmax: (task) => using('softmax').softmax(task),
  };
}
