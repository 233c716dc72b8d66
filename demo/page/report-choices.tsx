import { useState } from 'preact/hooks';
import { REPORT_OPTIONS, type ReportOptions } from '../../src/formats/write/report-options.ts';
import { Loaded } from '../../src/views/parts/widgets.tsx';
import { Check, Words } from './fields.tsx';
import { save } from './saving.ts';
import { settings } from './state.ts';
import { session, showFault } from './worker.ts';

/** What report.html will hold, and the choices that change it. */
export function ReportChoices() {
  const [changes, setChanges] = useState(0);
  const { stopWords = [] } = settings.value.text;
  async function change(options: ReportOptions): Promise<void> {
    const applied = session.setReportOptions(options).catch(showFault);
    void save();
    await applied;
    setChanges((count) => count + 1);
  }
  return (
    <section class="stack" aria-label="What the report holds">
      <h3>
        What the report holds <span class="hint">documents.csv has all of your columns and texts</span>
      </h3>
      <Loaded load={() => session.reportContents()} keys={[changes, stopWords]}>
        {({ options, columns, sentences }) => {
          const shown = columns.filter(({ use }) => use === 'full').map(({ name }) => name);
          const switchFor = (name: 'excerpts' | 'showRemovedWords') => (
            <Check
              label={REPORT_OPTIONS[name].label}
              value={options[name] ?? REPORT_OPTIONS[name].default}
              onChange={(value) => void change({ [name]: value })}
            />
          );
          const toggle = (name: string, isShown: boolean) =>
            void change({
              reportColumns: isShown ? [...shown, name] : shown.filter((each) => each !== name),
            });
          return (
            <>
              <p role="status">{sentences.join(' ')}</p>
              {switchFor('excerpts')}
              {stopWords.length > 0 && switchFor('showRemovedWords')}
              {stopWords.length > 0 && !options.showRemovedWords && (
                <Words
                  label={REPORT_OPTIONS.readableWords.label}
                  placeholder="With commas between them"
                  value={[...(options.readableWords ?? [])]}
                  onChange={(readableWords) => void change({ readableWords })}
                />
              )}
              {columns.length > 0 && (
                <div class="row" role="group" aria-label={REPORT_OPTIONS.reportColumns.label}>
                  <span class="hint">{REPORT_OPTIONS.reportColumns.label}</span>
                  {columns.map(({ name }) => (
                    <Check
                      key={name}
                      label={name}
                      value={shown.includes(name)}
                      onChange={(isShown) => toggle(name, isShown)}
                    />
                  ))}
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
