/** A name as people mean it: without regard to case, accent composition or surrounding space. */
export function fold(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its final slash; '' for a bare name. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function withoutGzip(path: string): string {
  return path.replace(/\.gz$/i, '');
}

const EXTENSION = /(?<=[^/])\.([a-z][a-z\d-]{0,9}|safetensors)$/i;

/** In lower case, looking through `.gz`; '' where there is none. */
export function extensionOf(path: string): string {
  return EXTENSION.exec(withoutGzip(path))?.[1].toLowerCase() ?? '';
}

export function withoutExtension(path: string): string {
  return withoutGzip(path).replace(EXTENSION, '');
}

/** The longest folder that holds all the paths. */
export function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? '');
  for (const path of paths) while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** Gives each repeat of a name a number: a, a_2, a_3. */
export function distinct(names: readonly string[]): string[] {
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name}_${use}`)) use++;
    uses.set(name, use);
    return use > 1 ? `${name}_${use}` : name;
  });
}
