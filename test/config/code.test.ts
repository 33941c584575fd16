import assert from 'node:assert/strict';
import { constantNamed } from '../../src/config/code/constants';

describe('a threshold in code', () => {
  const FOUND = {
    'a.py': [
      '# T = 0.9\ndoc = """\nT = 0.8\n"""\nT: float = 0.37  # note\nf(\n  T=0.1,\n)\nif T == 1: pass\nif x >= T: y = 1\n',
      'class A:\r\n    T = .37\r\n',
    ],
    'a.R': ['# T <- 1\nT <- 0.37\nf(T = 0.2)\nmy.T <- 3\n', 'T = 3.7e-1'],
    'a.ts': [
      '/* T = 1 */\nexport const T: number = 0.37; // T = 2\nconst s = `\nT = 3`;\nif (x >= T) f(T);',
      'export default {\n  a: 1,\n  T: 0.37,\n};',
      'const T = 0.37 as const',
    ],
    'a.yaml': ['note: |\n  T: 0.9\nmodel:\n  T: 3.7e-1 # note\n', 'model: { T: 0.37 }'],
    'a.toml': ['# T = 1\n[model]\nT = 0.37 # note\nname = "T = 2"\n', 'model = { T = 0.37, other = 1 }'],
    'a.json': ['\uFEFF{ "model": { "T": 0.37 } }'],
    '.env.production': ['# T=1\nexport T="0.37"\nOTHER_T=2\n'],
  };
  for (const [name, texts] of Object.entries(FOUND))
    it(`is found in ${name}`, async () => {
      for (const text of texts) {
        const { value, start, end } = await constantNamed(name, text, 'T');
        assert.deepEqual([value, Number(text.slice(start, end))], [0.37, 0.37], text);
      }
    });

  const REFUSED = [
    ['a.py', 'U = 0.37', /nothing is assigned/],
    ['a.py', 'T = 0.37\nif debug: T = 0.1', /more than once, on lines 1 and 2/],
    ['a.py', 'T = 0.37\nT *= 2', /more than once/],
    ['a.py', 'T = 0.37\nT, U = 0.1, 2', /more than once/],
    ['a.py', 'T = float(os.environ.get("T", 0.37))', /not a plain number/],
    ['a.py', 'T = 0.37 * scale', /not a plain number/],
    ['a.py', 'T = "0.37"', /not a plain number/],
    ['a.js', 'const T = 0.37\n  * scale;', /not a plain number/],
    ['a.R', 'T <- 0.37\n0.5 -> T', /more than once/],
    ['a.yaml', 'a:\n  T: 0.3\nb:\n  T: 0.4', /could be "a.T" or "b.T"/],
    ['a.yaml', 'T: ${env:T}', /not a plain number/],
    ['a.go', 'T = 0.37', /cannot be read/],
  ];
  for (const [name, text, message] of REFUSED)
    it(`is refused in ${JSON.stringify(text)}`, () => assert.rejects(constantNamed(name, text, 'T'), message));
});
