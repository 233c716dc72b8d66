import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { CORRELATION_OPTIONS } from '../analysis/correlations/index.ts';
import { COMPARISON_OPTIONS } from '../analysis/effects/options.ts';
import { MERGE_OPTIONS } from '../analysis/merge-topics.ts';
import { TREE_OPTIONS } from '../analysis/topic-tree.ts';
import { WORDING_OPTIONS } from '../analysis/wording/index.ts';
import { READ_OPTIONS } from '../formats/read/index.ts';
import { REPORT_OPTIONS } from '../formats/write/report-options.ts';
import { EXPORT_GROUPS } from '../formats/write/results.ts';
import { FIT_OPTIONS } from '../models/fit-options.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import { INFER_OPTIONS, LOAD_OPTIONS } from './apply.ts';
import { attach } from './commands/attach.ts';
import { doctor } from './commands/doctor.ts';
import { evaluate } from './commands/evaluate.ts';
import { figures } from './commands/figures.ts';
import { fit } from './commands/fit.ts';
import { infer } from './commands/infer.ts';
import { merge } from './commands/merge.ts';
import { name as nameTopics } from './commands/name.ts';
import { open, USUAL_PORT } from './commands/open.ts';
import { report } from './commands/report.ts';
import { search, SEARCH_OPTIONS } from './commands/search.ts';
import { similar } from './commands/similar.ts';
import { stability, STABILITY_OPTIONS } from './commands/stability.ts';
import { tree } from './commands/tree.ts';
import { addFlags } from './flags.ts';
import { Job, type Session } from './job.ts';
import { FOLDER } from './stored-fit.ts';

const INPUT = 'files, folders or zips of texts, tables or counts; "-" or none for standard input';
const MODEL = 'the --out folder of a fit, its model.safetensors, or a MALLET state file';
const OUT_FOLDER = 'the --out folder of a fit';
const NO_PROJECT = 'leave out project.webtopics, which holds your texts for the commands that take a folder';
const EXPORTS = `also write any of ${EXPORT_GROUPS.slice(1).join(', ')}, or all`;

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  webtopics ${line}`).join('\n')}`;
}

export function createProgram(session: Session): Command {
  const program = new Command('webtopics')
    .description('Finds the topics of a collection of texts.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText(
      'after',
      examples('fit speeches/ --topics 20', 'fit reviews.csv --topics 20 --out topics', 'fit --help'),
    );
  const command = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option('--json', 'print the result as JSON')
      .option('-q, --quiet', 'show no progress');
  const preparing = { Reading: READ_OPTIONS, Text: TEXT_OPTIONS };
  const inferring = { Reading: READ_OPTIONS, Inferring: { ...INFER_OPTIONS, ...LOAD_OPTIONS } };

  addFlags(command('fit', 'Fit a model and print its topics.'), {
    ...preparing,
    Fitting: FIT_OPTIONS,
    Report: REPORT_OPTIONS,
  })
    .argument('[input...]', INPUT)
    .option('-o, --out <folder>', 'write the model, its tables, a report and a project with your texts here')
    .option('--export <kinds>', EXPORTS)
    .option('--no-project', NO_PROJECT)
    .option('--from <model>', 'continue a fitted model on this input')
    .option('--resume', 'continue from the checkpoint that an interrupted fit left in --out')
    .option('--checkpoint-every <seconds>', 'how often a fit with --out saves a checkpoint (default: 60)')
    .option('--top-words <n>', 'the words printed for each topic (default: 10)')
    .addHelpText(
      'after',
      examples(
        'fit speeches/ --topics 20 --phrases',
        'fit reviews.csv --topics 20 --text-column body --stop-words stop.txt --out topics',
        'fit docword.txt.gz --vocab vocab.txt --topics 50 --out topics --export ldavis',
        'fit more.csv --from topics/model.safetensors --out updated',
      ),
    )
    .action((paths, flags, self) => fit(new Job(session, self), paths, flags));

  addFlags(command('infer', "Give new documents a model's topics, as CSV."), inferring)
    .argument('<model>', MODEL)
    .argument('[input...]', INPUT)
    .option(
      '-o, --out <file>',
      'write here instead of to standard output; a name in .json or .parquet gives that format',
    )
    .addOption(
      new Option('--rows <unit>', 'what a row is')
        .choices(['documents', 'passages', 'sentences'])
        .default('documents'),
    )
    .addHelpText(
      'after',
      examples(
        'infer topics/model.safetensors new.csv --out new-topics.csv',
        'infer state.gz letters/ --json',
      ),
    )
    .action((model, paths, flags, self) => infer(new Job(session, self), model, paths, flags));

  addFlags(
    command('evaluate', "Score a model on documents: perplexity and each topic's coherence."),
    inferring,
  )
    .argument('<model>', MODEL)
    .argument('[input...]', INPUT)
    .option('--measure <name>', 'the coherence: npmi (default), umass or cv')
    .addHelpText('after', examples('evaluate topics/model.safetensors held-out.csv'))
    .action((model, paths, flags, self) => evaluate(new Job(session, self), model, paths, flags));

  addFlags(command('search', 'Compare numbers of topics and recommend one.'), {
    ...preparing,
    Fitting: SEARCH_OPTIONS,
  })
    .argument('[input...]', INPUT)
    .requiredOption('-k, --topics <list>', 'the numbers of topics to try, such as 10,20,40')
    .option('--seeds <n>', 'the fits for each number (default: 3)')
    .option('-o, --out <folder>', 'write the three curves here, as SVG, PNG and CSV')
    .addHelpText('after', examples('search reviews.csv --topics 10,20,40'))
    .action((paths, flags, self) => search(new Job(session, self), paths, flags));

  addFlags(command('tree', "Print a model's topics, grouped into labelled branches."), {
    Grouping: TREE_OPTIONS,
  })
    .argument('<model>', MODEL)
    .addHelpText('after', examples('tree topics', 'tree topics --branches 20'))
    .action((model, flags, self) => tree(new Job(session, self), model, flags));

  addFlags(command('merge', "Join some of a model's topics, or cut their tree at a number."), {
    Merging: MERGE_OPTIONS,
    Reading: { ...READ_OPTIONS, ...LOAD_OPTIONS },
  })
    .argument('<model>', MODEL)
    .argument('[input...]', 'what the model was fitted on; a folder that holds its documents needs none')
    .option('-o, --out <folder>', 'write the files of a fit here')
    .option('--export <kinds>', EXPORTS)
    .option('--no-project', NO_PROJECT)
    .addHelpText(
      'after',
      examples('merge topics --topics 20 --out broad', 'merge topics --join 3,7 --join 1,4,9 --out joined'),
    )
    .action((model, paths, flags, self) => merge(new Job(session, self), model, paths, flags));

  command('name', "Name a fit's topics, in its model, tables and report.")
    .argument('<folder>', OUT_FOLDER)
    .argument('[names...]', 'such as 3=Trade; 3= removes a name')
    .option(
      '--from <file>',
      'take them from a table with the columns topic and name, or from a project of this fit',
    )
    .addHelpText(
      'after',
      examples('name topics 3=Trade "7=Foreign policy"', 'name topics --from topics/topics.csv'),
    )
    .action((folder, names, flags, self) => nameTopics(new Job(session, self), folder, names, flags));

  addFlags(command('report', "Write a fit's report.html again, with more or less of your data."), {
    Report: REPORT_OPTIONS,
  })
    .argument('<folder>', OUT_FOLDER)
    .addHelpText(
      'after',
      examples('report topics --report-columns title,speaker', 'report topics --no-excerpts'),
    )
    .action((folder, flags, self) => report(new Job(session, self), folder, flags));

  addFlags(command('stability', "Check which of a fit's topics come back from other random starts."), {
    Fitting: STABILITY_OPTIONS,
  })
    .argument('<folder>', FOLDER)
    .option('--seeds <n>', 'the other fits to make (default: 3)')
    .addHelpText('after', examples('stability topics'))
    .action((folder, flags, self) => stability(new Job(session, self), folder, flags));

  addFlags(command('similar', "List a fit's documents whose topics are most like a document's."), {
    Reading: LOAD_OPTIONS,
  })
    .argument('<folder>', FOLDER)
    .argument('[id]', "a document's id, as in documents.csv; ID#2 is its second passage")
    .option('--text <text>', 'a new text, in place of an id')
    .option('--count <n>', 'how many to list (default: 10)')
    .addHelpText('after', examples('similar topics 17', 'similar topics --text "tariffs on steel"'))
    .action((folder, id, flags, self) => similar(new Job(session, self), folder, id, flags));

  command('open', 'Serve the workbench to a browser on this computer.')
    .argument('[folder]', FOLDER)
    .option('--port <n>', `0 for any free one (default: the first free one from ${USUAL_PORT})`)
    .option('--fresh', 'start from the fit itself, and not from your earlier changes to it')
    .addHelpText('after', examples('open topics'))
    .action((folder, flags, self) => open(new Job(session, self), folder, flags));

  addFlags(command('attach', "Store a model's input in its folder, where that lacks the documents."), {
    Reading: { ...READ_OPTIONS, ...LOAD_OPTIONS },
  })
    .argument('<folder>', OUT_FOLDER)
    .argument('<input...>', 'what the model was fitted on')
    .addHelpText('after', examples('attach topics reviews.csv'))
    .action((folder, paths, flags, self) => attach(new Job(session, self), folder, paths, flags));

  command('figures', "Draw a fit's map and each topic's words, as SVG, PNG and CSV.")
    .argument('<folder>', FOLDER)
    .requiredOption('-o, --out <folder>', 'write the figures here')
    .option('--topic <n,n,...>', 'the topics whose words are drawn (default: all)')
    .option(
      '--relevance <n>',
      'from 0, for words found only in the topic, to 1, for its most frequent (default: 1)',
    )
    .option('--sentences <id>', "for RATM: also draw this document's sentences")
    .addHelpText(
      'after',
      examples('figures topics --out figures', 'figures topics --topic 3,7 --relevance 0.6 --out figures'),
    )
    .action((folder, flags, self) => figures(new Job(session, self), folder, flags));

  // These four commands load when they are run, so that a fit does not wait for Plot.
  addFlags(command('effects', "Estimate how the topics' shares differ by group, date or number."), {
    Comparing: COMPARISON_OPTIONS,
  })
    .argument('<folder>', FOLDER)
    .option('--by <column>', 'compare by this column, in place of a formula')
    .option('--no-cluster', 'take the texts as independent; --by otherwise looks for a column of sources')
    .option(
      '--reference <column=group>',
      'the group that the others are compared with',
      (text, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .option('--topic <list>', 'print and chart only these topics, such as 0,3,7')
    .option('-o, --out <folder>', 'write the tables, the charts and a methods paragraph here')
    .option('--report', "show this comparison in the folder's report.html from now on")
    .addHelpText(
      'after',
      examples(
        'effects topics --by region --holding year --cluster country',
        'effects topics --by year --split party --topic 3 --out figures',
        'effects topics --formula "party + s(year)" --cluster speaker --out figures',
      ),
    )
    .action(async (path, flags, self) =>
      (await import('./commands/effects.ts')).effects(new Job(session, self), path, flags),
    );

  addFlags(command('words', 'Show how each group or period words the topics.'), {
    Comparing: WORDING_OPTIONS,
  })
    .argument('<folder>', FOLDER)
    .requiredOption('--by <column>', 'a column of groups, dates or numbers')
    .option('--no-cluster', 'take the texts as independent; a column of sources is otherwise looked for')
    .option('-o, --out <folder>', 'write the table and the charts here')
    .addHelpText(
      'after',
      examples('words topics --by party --cluster speaker', 'words topics --by year --topic 3 --out figures'),
    )
    .action(async (path, flags, self) =>
      (await import('./commands/words.ts')).words(new Job(session, self), path, flags),
    );

  addFlags(command('correlations', 'Show which topics occur together.'), { Comparing: CORRELATION_OPTIONS })
    .argument('<folder>', FOLDER)
    .option('--no-cluster', 'take the texts as independent; a column of sources is otherwise looked for')
    .option('-o, --out <folder>', 'write the table and the network here')
    .addHelpText('after', examples('correlations topics --cluster speaker --out figures'))
    .action(async (path, flags, self) =>
      (await import('./commands/correlations.ts')).correlations(new Job(session, self), path, flags),
    );

  command('agreement', "Compare each text's main topic with its label: a cross-table and NMI.")
    .argument('<folder>', FOLDER)
    .requiredOption('--by <column>', 'a column of labels')
    .option('-o, --out <folder>', 'write the cross-table and its chart here')
    .addHelpText('after', examples('agreement topics --by category --out figures'))
    .action(async (path, flags, self) =>
      (await import('./commands/agreement.ts')).agreement(new Job(session, self), path, flags),
    );

  command('doctor', 'Show adapters and limits, and check each backend against the reference.').action(
    (flags, self) => doctor(new Job(session, self), flags),
  );
  return program;
}
