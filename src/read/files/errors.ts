import { basename } from 'node:path';
import { InputError, reasonOf } from '../../shared/problem';
import { quote } from '../../shared/text';

/** The error for a file or a folder that is not read. `cause` completes a sentence that starts with its name. */
export function refused(path: string, cause: string): InputError {
  return new InputError('unreadable', `${quote(basename(path))} ${cause}.`);
}

/** The error for a file that a parser or a library failed to read. */
export function damaged(path: string, format: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  return refused(path, `is a damaged or unfinished ${format} file (${reasonOf(cause).slice(0, 120)}); write it again`);
}

/** Converts an error from the file system to an `InputError`. Any other error is returned as it is. */
export function unreadable(path: string, error: unknown): unknown {
  if (!(error instanceof Error) || !('syscall' in error) || !('code' in error)) return error;
  if (hasCode(error, 'ENOENT', 'ENOTDIR'))
    return refused(path, 'does not exist; check the path, or write the file first');
  if (!hasCode(error, 'EACCES', 'EPERM')) return refused(path, `could not be read (${reasonOf(error)}); try again`);
  const message = `You have no permission to read ${quote(basename(path))}; change its permissions.`;
  return new InputError('unreadable', message);
}

/** Whether something thrown is the system's error with one of these codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
