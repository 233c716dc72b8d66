import { INPUT_FORMATS } from '../../src/formats/read/types.ts';
import { Choice, Text } from './fields.tsx';
import { readAgain, reading, refused, retryRefused } from './opening.ts';

const AUTOMATIC = ['', 'Detect it'] as const;
const ENCODINGS = [
  ['', 'UTF-8'],
  ['windows-1252', 'Western (Windows-1252)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-874', 'Thai (Windows-874)'],
  ['gb18030', 'Simplified Chinese (GB18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['macintosh', 'Western (Mac)'],
  ['utf-16le', 'UTF-16'],
] as const;
const FORMAT_NAMES: Partial<Record<string, string>> = {
  files: 'A document in each file',
  lines: 'A document on each line',
  mm: 'Matrix Market',
};

export function ReadingOptions() {
  const options = refused.value ?? reading.value;
  if (!options) return null;
  const retry = refused.value ? retryRefused : readAgain;
  const typed = (name: 'textColumn' | 'idColumn' | 'delimiter' | 'sheet') => ({
    placeholder: 'detected',
    value: String(options[name] ?? ''),
    onChange: (value: string) => retry({ [name]: value || undefined }),
  });
  return (
    <details open={refused.value && true}>
      <summary>{refused.value ? 'Try reading the new files another way' : 'How the files are read'}</summary>
      <div class="fields">
        <Choice
          label="Format"
          options={[
            AUTOMATIC,
            ...INPUT_FORMATS.map((format) => [format, FORMAT_NAMES[format] ?? format.toUpperCase()] as const),
          ]}
          value={options.format ?? ''}
          onChange={(format) =>
            retry({ format: format || undefined, textColumn: undefined, idColumn: undefined })
          }
        />
        <Choice<string>
          label="Encoding"
          options={ENCODINGS}
          value={options.encoding ?? ''}
          onChange={(encoding) => retry({ encoding: encoding || undefined })}
        />
        <Choice<string>
          label="Header row"
          options={[AUTOMATIC, ['true', 'Yes'], ['false', 'No']]}
          value={String(options.header ?? '')}
          onChange={(header) => retry({ header: header ? header === 'true' : undefined })}
        />
        <Text label="Delimiter" {...typed('delimiter')} />
        <Text label="Worksheet" {...typed('sheet')} />
        <Text label="Id column" {...typed('idColumn')} />
        {refused.value && <Text label="Text column" {...typed('textColumn')} />}
      </div>
    </details>
  );
}
