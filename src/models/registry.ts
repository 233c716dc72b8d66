// What is made from the methods that methods/index.ts lists: their names, kinds and types.
import type { Method } from './method.ts';
import * as registered from './methods/index.ts';
import type { ModelData } from './model-types.ts';

export type MethodName = keyof typeof registered;
export type TypesOf<Name extends MethodName> = NonNullable<(typeof registered)[Name]['types']>;
/** What a model is. A kind may have several methods of fitting. */
export type ModelKind = TypesOf<MethodName>['kind'];
export type MethodsOf<Kind> = {
  [Name in MethodName]: TypesOf<Name>['kind'] extends Kind ? Name : never;
}[MethodName];

type Intersection<Union> = (Union extends unknown ? (all: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
type PartOf<Types, Part extends string> = Types extends Record<Part, infer Own> ? Own : object;

/** One part of the types of some methods, together. */
export type Merged<Part extends string, Name extends MethodName = MethodName> = Intersection<
  PartOf<TypesOf<Name>, Part>
>;

export const METHODS: Readonly<Record<MethodName, Method & { readonly kind: ModelKind }>> = registered;

/** By kind, each kind's default first. */
export const METHOD_NAMES = (Object.keys(METHODS) as MethodName[]).toSorted((a, b) => {
  const [first, second] = [a, b].map(
    (name) => `${METHODS[name].kind} ${METHODS[name].isDefault ? '' : name}`,
  );
  return first < second ? -1 : 1;
});
export const MODEL_KINDS = [...new Set(METHOD_NAMES.map((name) => METHODS[name].kind))];

export function methodOf({ training }: Pick<ModelData, 'training'>): Method {
  return METHODS[training.method];
}

export function hasPriors(method: Method): boolean {
  return 'alpha' in method.options;
}

/** The method that stands for this one where tokens are held out. */
export function heldOutMethod(name: MethodName): MethodName {
  return (METHODS[name].sentences?.standIn as MethodName | undefined) ?? name;
}
