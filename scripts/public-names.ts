// Reads the package's public names and their doc comments, through the compiler's own API.
// TypeDoc needs TypeScript 6 or earlier, and would not follow the functions of src/lazy.ts to their comments.
import { relative } from 'node:path';
import type { Node } from 'typescript/ast';
import * as is from 'typescript/ast/is';
import { API, type Checker, SignatureKind, type Symbol, SymbolFlags } from 'typescript/sync';

export interface PublicName {
  readonly name: string;
  /** Whether it names a type, as a class does too. */
  readonly isType: boolean;
  /** Where it is declared, from src/. */
  readonly file: string;
  /** Its signature or declaration, as TypeScript. */
  readonly code: string;
  readonly comment: string;
  readonly example?: string;
}

const docOf = (node: Node) => (node as { jsDoc?: readonly Node[] }).jsDoc?.at(-1)?.getText();

/** A variable's comment stands before its whole statement. */
function commentOf(node: Node): Pick<PublicName, 'comment' | 'example'> {
  const variable = is.isArrowFunction(node) ? node.parent : node;
  const doc = docOf(is.isVariableDeclaration(variable) ? variable.parent.parent : node) ?? '';
  const text = doc.slice('/**'.length, -'*/'.length).replaceAll(/^ *\* ?/gm, '');
  const [comment, example] = text.split('@example').map((part) => part.trim());
  return { comment, example };
}

/** A function as its source declares it, since the checker would spell out every table of options. */
function signatureOf(name: string, node: Node, checker: Checker): string {
  if (!is.isFunctionDeclaration(node) && !is.isArrowFunction(node) && !is.isMethodDeclaration(node))
    throw new Error(`The signature of ${name} is not that of a function.`);
  const typeOf = (parameter: Node) => checker.typeToString(checker.getTypeAtLocation(parameter));
  const parameters = node.parameters.map((parameter, i) => {
    const label = is.isIdentifier(parameter.name) ? parameter.name.text : i === 0 ? 'input' : 'options';
    const mark = parameter.questionToken || parameter.initializer ? '?' : '';
    return `${label === 'given' && i > 0 ? 'options' : label}${mark}: ${parameter.type?.getText() ?? typeOf(parameter)}`;
  });
  const generics = node.typeParameters
    ? `<${node.typeParameters.map((part) => part.getText()).join(', ')}>`
    : '';
  const result =
    node.type?.getText() ??
    checker.typeToString(checker.getReturnTypeOfSignature(checker.getSignatureFromDeclaration(node)));
  return `${name}${generics}(${parameters.join(', ')}): ${result};`;
}

/** The members of a class that have a comment. The others serve the command and the workbench. */
function membersOf(members: readonly Node[], checker: Checker): string[] {
  return members.flatMap((member) => {
    if (!is.isMethodDeclaration(member) && !is.isPropertyDeclaration(member)) return [];
    const [doc, name] = [docOf(member), member.name.getText()];
    if (!doc || name.startsWith('#')) return [];
    return [doc, is.isMethodDeclaration(member) ? signatureOf(name, member, checker) : member.getText()];
  });
}

/** The fields of a type that is made from tables of options, each with the help of its row. */
function optionsOf(symbol: Symbol, checker: Checker): string[] {
  return checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).flatMap((field) => {
    const row = field.declarations[0]?.resolve()?.getText() ?? '';
    const help = /\bhelp:\s*(['"])(.+?)\1\s*[,}]/.exec(row)?.[2];
    const type = checker.typeToString(checker.getNonMissingTypeOfSymbol(field)).replace(/ \| undefined$/, '');
    const declaration = `${field.name}${field.flags & SymbolFlags.Optional ? '?' : ''}: ${type};`;
    return help ? [`/** ${help}. */`, declaration] : [declaration];
  });
}

function codeOf(name: string, symbol: Symbol, node: Node, checker: Checker): string {
  const block = (head: string, lines: string[]) => [`${head} {`, ...lines, '}'].join('\n');
  if (is.isClassDeclaration(node)) {
    const parent = node.heritageClauses?.[0].getText() ?? '';
    return block(`class ${name} ${parent}`, membersOf(node.members, checker));
  }
  if (is.isVariableDeclaration(node)) return `const ${node.getText()};`;
  if (is.isTypeAliasDeclaration(node)) {
    if (name.endsWith('Options')) return block(`interface ${name}`, optionsOf(symbol, checker));
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const choices = type.isUnionType() ? type.getTypes().map((part) => checker.typeToString(part)) : [];
    if (choices.length > 0 && choices.every((choice) => choice.startsWith('"')))
      return `type ${name} = ${choices.join(' | ')};`;
  } else if (!is.isInterfaceDeclaration(node)) {
    return `function ${signatureOf(name, node, checker)}`;
  }
  return node
    .getText()
    .replace(/^export /, '')
    .replaceAll(/(?<=^ *|[{;] )readonly (?=\w+\??:)/gm, '');
}

function describe(exported: Symbol, checker: Checker): PublicName {
  const { name } = exported;
  const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  // A function that loads lazily has the signature, and so the comment, of the one that it wraps.
  const [call] = checker.getSignaturesOfType(checker.getTypeOfSymbol(symbol), SignatureKind.Call);
  const node = (call?.declaration ?? symbol.declarations[0]).resolve()!;
  return {
    name,
    isType: (symbol.flags & SymbolFlags.Type) !== 0,
    file: relative('src', node.getSourceFile().fileName),
    code: codeOf(name, symbol, node, checker),
    ...commentOf(node),
  };
}

/** What each entry exports, by name. Paths start at the checkout, which must be the working folder. */
export function publicNames(entries: readonly string[]): PublicName[][] {
  const api = new API({ cwd: process.cwd() });
  try {
    const [{ checker }] = api.createSnapshot({ openProjects: ['tsconfig.build.json'] }).getProjects();
    return entries.map((entry) =>
      checker
        .getExportsOfModule(checker.getSymbolOfSourceFile(entry)!)
        .map((symbol) => describe(symbol, checker))
        .toSorted((a, b) => a.name.localeCompare(b.name, 'en')),
    );
  } finally {
    api.close();
  }
}
