import { messageOf, WebtopicsError } from '../core/errors.ts';

const NO_PERMISSION = 'permission is denied. Change the permissions, or name another path.';
const CAUSES: Record<string, string | undefined> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EBUSY: 'another program has it open. Close it there.',
  EDQUOT: 'the disk quota is used up. Free some space, or name another place.',
  EFBIG: 'it passes the largest file size allowed here. Name another place.',
  EISDIR: 'it is a folder. Name a file.',
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOSPC: 'the disk is full. Free some space, or name another place.',
  ENOTDIR: 'a part of that path is a file, not a folder. Check the path.',
  EROFS: 'the disk is read-only. Name another place.',
};

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The operating system's refusal, in plain words. */
export function cannot(verb: 'read' | 'write', path: string, cause: unknown): WebtopicsError {
  const message = `Cannot ${verb} ${path}: ${CAUSES[systemCode(cause) ?? ''] ?? messageOf(cause)}`;
  return new WebtopicsError(verb === 'read' ? 'invalid-input' : 'write-failed', message, { cause });
}

/** Runs a call to the file system, and puts its failure in plain words. */
export function attempt<T>(verb: 'read' | 'write', path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw cannot(verb, path, error);
  }
}

export function misuse(message: string): WebtopicsError {
  return new WebtopicsError('invalid-option', message);
}
