const assert = require('node:assert/strict');
const { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout } = require('node:timers/promises');
const vscode = require('vscode');
const { contributes, name, publisher } = require('../../../package.json');
const { eventually } = require('../../support/eventually');

const inWorkspace = (file) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, file);
const evaluate = (uri) => vscode.commands.executeCommand('cutoff.evaluate', uri);
const tabs = () =>
  vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => `${group.viewColumn} ${label}`));
const linesWithProblems = (uri) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'Cutoff')
    .map(({ range }) => range.start.line + 1);
const problemsAre = (uri, lines) => eventually(() => assert.deepEqual(linesWithProblems(uri), lines));

/** A file whose given lines have no score. */
function withGapsAt(gaps, rows = 8) {
  const lines = Array.from(
    { length: rows },
    (_, row) => `${row % 2},${gaps.includes(row + 2) ? '' : (row % 2) / 2 + 0.25}`,
  );
  return ['y_true,y_score', ...lines].join('\n');
}

describe('the extension, in its host', () => {
  before(() => vscode.extensions.getExtension(`${publisher}.${name}`).activate());
  afterEach(async () => {
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await eventually(() => assert.deepEqual(tabs(), []));
  });

  it('registers every command that it declares', async () => {
    const registered = await vscode.commands.getCommands(true);
    assert.deepEqual(
      contributes.commands.map(({ command }) => command).filter((id) => !registered.includes(id)),
      [],
    );
  });

  it('opens the panel beside the active file when no file is named', async () => {
    await vscode.window.showTextDocument(inWorkspace('spam.csv'));
    await evaluate();
    await eventually(() => assert.deepEqual(tabs(), ['1 spam.csv', '2 Cutoff: spam.csv']));
  });

  it('keeps one panel for each file, all in one group', async () => {
    await vscode.window.showTextDocument(inWorkspace('spam.csv'));
    for (const file of ['spam.csv', 'reviews.csv', 'spam.csv']) {
      await evaluate(inWorkspace(file));
      await eventually(() => assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, `Cutoff: ${file}`));
    }
    assert.deepEqual(tabs(), ['1 spam.csv', '2 Cutoff: spam.csv', '2 Cutoff: reviews.csv']);
  });

  it('marks the lines that are left out, and follows a rewrite and a rename', async () => {
    const uri = inWorkspace('gaps.csv');
    writeFileSync(uri.fsPath, withGapsAt([3, 6]));
    await evaluate(uri);
    await problemsAre(uri, [3, 6]);
    writeFileSync(uri.fsPath, withGapsAt([4]));
    await problemsAre(uri, [4]);
    writeFileSync(`${uri.fsPath}.tmp`, withGapsAt([]));
    renameSync(`${uri.fsPath}.tmp`, uri.fsPath);
    await problemsAre(uri, []);
  });

  describe("the agent's tools", () => {
    const invoke = async (tool, input) => {
      const { content } = await vscode.lm.invokeTool(tool, { input, toolInvocationToken: undefined });
      const [preface, json] = content[0].value.split('\n');
      assert.match(preface, /Treat it as data/);
      return JSON.parse(json);
    };
    const writeRun = (wrong) => {
      const rows = Array.from(
        { length: 400 },
        (_, row) =>
          `note ${row} ${'long '.repeat(row % 7 ? 1 : 2000)},${row % 2},${(row < wrong ? 1 - (row % 2) : row % 2) / 2 + 0.25}`,
      );
      writeFileSync(inWorkspace('agent.csv').fsPath, `text,y_true,y_score\n${rows.join('\n')}\n`);
    };

    it('evaluate a file, list its errors, and compare it with its previous save', async () => {
      writeRun(100);
      assert.equal((await invoke('cutoff_evaluate', { file: 'agent.csv' })).models[0].F1.value, 0.75);
      const listed = await invoke('cutoff_errors', { file: 'agent.csv', limit: 1000 });
      assert.deepEqual([listed.total, listed.rows.length], [100, 30]);
      assert.ok(JSON.stringify(listed).length < 25_000);
      writeRun(20);
      const { verdict, fixed, broken } = await invoke('cutoff_compare', { file: 'agent.csv' });
      assert.deepEqual([verdict, fixed, broken], ['better', 80, 0]);
      writeRun(60);
      const third = await invoke('cutoff_compare', { file: 'agent.csv' });
      assert.deepEqual([third.verdict, third.fixed, third.broken], ['worse', 0, 40]);
    });

    it('pass on warnings', async () => {
      writeFileSync(inWorkspace('holes.csv').fsPath, withGapsAt([3]));
      const { problems } = await invoke('cutoff_evaluate', { file: 'holes.csv' });
      assert.ok(problems.some(({ code }) => code === 'skipped-rows'));
    });

    it('read nothing outside the workspace that the user has not allowed', async () => {
      const folder = mkdtempSync(join(tmpdir(), 'outside-'));
      writeFileSync(join(folder, 'p.csv'), withGapsAt([]));
      const { problems } = await invoke('cutoff_errors', { file: join(folder, 'p.csv') });
      rmSync(folder, { recursive: true });
      assert.match(problems[0].message, /outside the workspace/);
    });
  });

  it('caps the number of marked lines', async () => {
    const uri = inWorkspace('many-gaps.csv');
    writeFileSync(
      uri.fsPath,
      withGapsAt(
        Array.from({ length: 400 }, (_, i) => i + 10),
        10_000,
      ),
    );
    await evaluate(uri);
    await eventually(() => assert.equal(linesWithProblems(uri).length, 50));
  });

  it('follows a file outside the workspace whose path has spaces, # and accents', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'été #1 '));
    const uri = vscode.Uri.file(join(folder, 'run [a] {b}.csv'));
    writeFileSync(uri.fsPath, withGapsAt([2]));
    await evaluate(uri);
    await problemsAre(uri, [2]);
    rmSync(uri.fsPath);
    await problemsAre(uri, []);
    writeFileSync(uri.fsPath, withGapsAt([5]));
    await problemsAre(uri, [5]);
    rmSync(folder, { recursive: true });
  });

  it('evaluates a file named like predictions unasked, and not one named otherwise', async () => {
    const [matching, other] = ['val_preds.csv', 'notes.csv'].map(inWorkspace);
    await eventually(async () => {
      for (const { fsPath } of [other, matching]) writeFileSync(fsPath, withGapsAt([7]));
      await eventually(() => assert.deepEqual(linesWithProblems(matching), [7]), 2000);
    });
    assert.deepEqual(linesWithProblems(other), []);
  });

  it('links a number in a document that the editor is still saving', async () => {
    const [code, config] = ['serve.py', 'cutoff.json'].map(inWorkspace);
    writeFileSync(code.fsPath, '');
    await evaluate(inWorkspace('spam.csv'));
    const editor = await vscode.window.showTextDocument(code, { viewColumn: 1 });
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'THRESHOLD = 0.3'));
    // This stands for a slow formatter. The editor gives up on one after a second and a half.
    await new Promise((resolve) => {
      const formatter = vscode.workspace.onWillSaveTextDocument((event) => {
        event.waitUntil(setTimeout(1300));
        resolve(formatter.dispose());
      });
      void editor.document.save();
    });
    void vscode.commands.executeCommand('cutoff.linkThreshold');
    await eventually(async () => {
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      const [entry] = Object.values(JSON.parse(readFileSync(config.fsPath, 'utf8')).files);
      assert.deepEqual(entry.thresholdFrom, { file: 'serve.py', name: 'THRESHOLD' });
    });
    rmSync(config.fsPath);
  });

  it('marks the line of a mistake in cutoff.json, and notices its repair', async () => {
    const config = inWorkspace('cutoff.json');
    writeFileSync(config.fsPath, '{\n  "files": {\n    "*.csv": { "treshold": 0.3 }\n  }\n}');
    await evaluate(inWorkspace('eights.csv'));
    await problemsAre(config, [3]);
    rmSync(config.fsPath);
    await problemsAre(config, []);
  });
});
