// `npm run test:python`: installs the wheel in two new conda-forge environments, neither of which has Node on its path.
// The first has only Python, Deno and pytest. The second also has the libraries that users' data comes from, JupyterLab and
// the checkers. Any arguments are a script that runs reference cases, and its own arguments.
const { spawnSync } = require('node:child_process');
const { mkdtempSync, rmSync, symlinkSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { packWheel, wheel } = require('../../scripts/package-python');
const { root, node, setUp } = require('../../scripts/setup');

const BARE = ['python=3.10', 'deno', 'pip', 'pytest'];
const FULL =
  'python=3.12 deno pip pytest numpy pandas polars pyarrow scikit-learn pytorch-cpu jupyterlab ruff mypy'.split(' ');

const scratch = mkdtempSync(join(tmpdir(), 'cutoff-python-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
/** The tools write nothing in the checkout, which the linter may be reading. */
const CACHES = {
  PYTHONDONTWRITEBYTECODE: '1',
  PYTEST_ADDOPTS: '-p no:cacheprovider',
  MYPY_CACHE_DIR: join(scratch, 'mypy'),
  RUFF_NO_CACHE: 'true',
};

function check(name, hasPassed) {
  console.log(`${hasPassed ? 'Passed' : 'FAILED'}: ${name}`);
  if (!hasPassed) process.exitCode = 1;
}

/** Returns the environment's folder of programs, and a function that runs one with only that folder as its path. */
function environment(name, packages) {
  const bin = join(scratch, name, 'bin');
  const create = ['create', '-y', '-q', '-p', join(bin, '..'), '--override-channels', '-c', 'conda-forge', ...packages];
  if (spawnSync('micromamba', create, { stdio: 'inherit' }).status !== 0)
    throw new Error('The environment could not be made; these tests need micromamba.');
  symlinkSync(spawnSync('which', ['git'], { encoding: 'utf8' }).stdout.trim(), join(bin, 'git'));
  const env = { PATH: bin, HOME: scratch, ...CACHES };
  const run = (program, args, cwd = join(root, 'python')) =>
    spawnSync(join(bin, program), args, { cwd, env, stdio: 'inherit' }).status === 0;
  check(`the ${name} environment has no Node`, run('python', ['-c', 'import shutil; assert not shutil.which("node")']));
  // Deno comes from conda-forge, in the place where its wheel would put it.
  check(`the wheel installs there`, run('pip', ['install', '-q', '--no-index', '--no-deps', wheel]));
  return { bin, run };
}

setUp();
packWheel();
const mocha = (file, env) => node([require.resolve('mocha/bin/mocha.js'), file], env);

const bare = environment('bare', BARE);
const command = { CUTOFF_COMMAND: join(bare.bin, 'cutoff') };
check('the tests that need no library', bare.run('pytest', ['-q', '--ignore', 'tests/test_libraries.py']));
check('the MCP server', mocha('test/agent/mcp.test.ts', command));
const [cases, ...caseArguments] = process.argv.slice(2);
if (cases)
  check('the reference cases', node([cases, '--cli', join(__dirname, 'command.js'), ...caseArguments], command));

const full = environment('full', FULL);
check('Ruff', full.run('ruff', ['check', '-q'], root) && full.run('ruff', ['format', '--check', '-q'], root));
check('mypy', full.run('mypy', []));
check('the tests with libraries', full.run('pytest', ['-q', 'tests/test_libraries.py']));
check('JupyterLab', mocha('test/python/notebook.ts', { CUTOFF_JUPYTER: join(full.bin, 'jupyter-lab') }));
