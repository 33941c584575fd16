import { execFileSync } from 'node:child_process';

/** Commits these files of a folder, making it a repository if it is not one. */
export function commit(folder, ...names) {
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd: folder, stdio: 'pipe' },
    );
  git('init', '--quiet');
  git('add', '--', ...names);
  git('commit', '--quiet', '--no-verify', '--message', 'Add predictions');
}
