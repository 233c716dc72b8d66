import { Pacer } from '../../src/core/pacer.ts';
import type { NamedFile } from '../worker/sources.ts';

export async function named(list: FileList): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  await new Pacer().each(list.length, 200, (start, end) => {
    for (let i = start; i < end; i++) files.push([list[i].webkitRelativePath || list[i].name, list[i]]);
  });
  return files;
}

async function walk(entry: FileSystemEntry, files: NamedFile[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return void files.push([entry.fullPath.slice(1), file]);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    await Promise.all(entries.map((inner) => walk(inner, files)));
  }
}

/** The files of a drop, those within folders too. It must be called during the event. */
export async function dropped({ items, files: loose }: DataTransfer): Promise<NamedFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return Array.from(loose, (file) => [file.name, file]);
  const files: NamedFile[] = [];
  for (const entry of entries) await walk(entry, files);
  return files;
}

export function chooseFolder(onChosen: (files: Promise<NamedFile[]>) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.addEventListener('change', () => void onChosen(named(input.files!)));
  input.click();
}

export function chooseFile(onChosen: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.addEventListener('change', () => onChosen(input.files![0]));
  input.click();
}
