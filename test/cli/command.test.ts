import { describe } from 'vitest';
import { bundleCommand } from '../support/cli.ts';
import { applying } from './applying.ts';
import { faults } from './faults.ts';
import { fitting } from './fitting.ts';

// One entry, so that the command is bundled once.
bundleCommand();
describe.concurrent('webtopics fit', fitting);
describe.concurrent('infer, evaluate, search and doctor', applying);
describe.concurrent('faults', faults);
