import { describe } from 'vitest';
import { applying } from './applying.ts';
import { continuing } from './continuing.ts';
import { faults } from './faults.ts';
import { fitting } from './fitting.ts';
import { merging } from './merging.ts';
import { methods } from './methods.ts';
import { storedFits } from './stored-fits.ts';
import { streaming } from './streaming.ts';

describe.concurrent('webtopics fit', fitting);
describe.concurrent('infer, evaluate, search and doctor', applying);
describe.concurrent('tree and merge', merging);
describe.concurrent("the commands on a fit's folder", storedFits);
describe.concurrent('every model and method', methods);
describe.concurrent('defaults, continuing and resuming', continuing);
describe.concurrent('streaming', streaming);
describe.concurrent('faults', faults);
