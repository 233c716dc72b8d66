// A project's method: one of the library's, or 'auto' for a choice from the corpus.
import { choice, type Option } from '../core/options.ts';
import { appliesTo, FIT_OPTIONS, ownersOf } from '../models/fit-options.ts';
import { chooseMethod } from '../models/fit-plan.ts';
import { METHOD_NAMES, type MethodName } from '../models/registry.ts';
import type { Settings } from './data.ts';

export const METHOD_SETTING: Option = {
  ...FIT_OPTIONS.method,
  type: choice(['auto', ...METHOD_NAMES]),
  valueLabels: { auto: 'Choose from the texts (recommended)', ...FIT_OPTIONS.method.valueLabels },
};

export function methodSetting({ method }: Settings['fit']): MethodName | 'auto' {
  return method ?? chooseMethod({});
}

/** Whether a fit under this setting uses the option. */
export function usesOption(setting: MethodName | 'auto', name: string): boolean {
  return setting === 'auto' ? ownersOf(name).length === 0 : appliesTo(setting, name);
}

/** Whether these options of a fit say nothing of which method to use. */
export function leavesMethodOpen(options: object): boolean {
  return Object.entries(options).every(
    ([name, value]) =>
      value === undefined ||
      (!['model', 'method', 'from', 'resume'].includes(name) && usesOption('auto', name)),
  );
}
