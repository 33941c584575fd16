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

describe('a second assignment of a linked name', () => {
  const FIRST = { 'a.py': 'T = 0.5\n', 'a.R': 'T <- 0.5\n', 'a.tsx': 'let T = 0.5;\n', '.env': 'T=0.5\n' };
  const SECOND = {
    'a.py': [
      'if a: pass\nelse: T = 0.9',
      'try: T = 0.9\nexcept: pass',
      'if a: T: float = 0.9',
      'a = 1; T: float = 0.9',
      'K, T = 3, 0.9',
      'T, K = f()',
      '(K, (T, U)) = f()',
      '[K, *T] = f()',
      '(\n  K,\n  T,\n) = f()',
      'x[0], T, a.b = f()',
      'a = K, T = f()',
      'a = T = 0.9',
      'if (T := 0.9) > 0: pass',
      'for T in (0.1, 0.9): pass',
      'for k, T in pairs: pass',
      'import settings as T',
      'from settings import K, T',
      'from settings import (\n  K,\n  U as T,\n)',
      'with open(p) as T: pass',
      'def T(): pass',
      'del T',
      'T %= 2',
      'T **= 2',
      'globals()["T"] = 0.9',
      "setattr(module, 'T', 0.9)",
    ],
    'a.R': [
      'if (a) b <- 1 else T = 0.9',
      'print(T <- 0.9)',
      'T <<- 0.9',
      '0.9 ->> T',
      'T[1] <- 0.9',
      '`T` <- 0.9',
      'for (T in 1:2) f()',
      'assign("T", 0.9)',
      'T %<>% sqrt',
    ],
    'a.tsx': [
      'if (a) b = 1; else T = 0.9;',
      '[K, T] = [3, 0.9];',
      '({ T } = settings);',
      'const { cut: T } = settings;',
      'if ((T = 0.9)) {}',
      'f(T = 0.9);',
      'f(() => T = 0.9);',
      'a && (T *= 2);',
      'for (T of values) {}',
      'for (let T = 0; ; ) {}',
      'T++;',
      'T ??= 0.9;',
      'import { cut as T } from "./settings";',
    ],
    '.env': ['A=1 T=0.9', 'readonly T=0.9', 'T+=9', 'T: 0.9', 'unset T'],
  };
  const ONLY_READ = {
    'a.py': [
      'f(a, T=0.9)',
      'f(\n  a, T=0.9,\n)',
      'def f(a, T=0.9, b: int = 1): pass',
      'f(T, b=1)',
      'a, b = T, 1',
      'rows[T], b = 1, 2',
      'a, b = f(c, T), 2',
      'if a >= T: b, c = 1, 2',
      'for a in f(T): pass',
      'from settings import T as OLD',
      'a = [b for b in c if b > T]',
      'assert T, a == 1',
      '# setattr(module, "T", 0.9)',
    ],
    'a.R': ['f(T = 0.9)', 'a[T] <- 1', 'a <- b >= T', 'for (a in T) f()', 'T -> a', 'if (T == 1) f()'],
    'a.tsx': [
      'function f(a, T = 0.9) {}',
      'const f = (T = 0.9) => 1;',
      'rows[T] = 1;',
      'const { T: old } = settings;',
      'const a = { T };',
      'f(a, T >= 1, T <= 1, T !== 1, T === 1);',
      'f((T) => 1, T => 1);',
      'f(<Chart T={T} />);',
      'for (const a of f(T)) {}',
      'import { T as OLD } from "./settings";',
    ],
    '.env': ['OTHER_T=1', 'A=${T}'],
  };
  for (const [name, first] of Object.entries(FIRST)) {
    it(`is refused in ${name}`, async () => {
      for (const second of SECOND[name])
        await assert.rejects(constantNamed(name, first + second, 'T'), /more than once/, second);
    });

    it(`is not seen where ${name} only reads the name`, async () => {
      for (const use of ONLY_READ[name]) await assert.doesNotReject(constantNamed(name, first + use, 'T'), use);
    });
  }

  it('is refused in JSON, whatever its value', () =>
    assert.rejects(constantNamed('a.json', '{ "T": 0.5, "T": [0.9] }', 'T'), /more than once/));
});
