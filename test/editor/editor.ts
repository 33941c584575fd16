// A real editor in a browser, with the packaged extension installed, and what a user can do in it.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startCodeServer } from '../../scripts/editors';
import { vsix } from '../../scripts/package';
import { eventually } from '../support/eventually';
import { EXAMPLES } from '../support/files';
import { launchBrowser } from './browser';

const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'explorer.compactFolders': false,
  // As on the desktop. In a browser, an edit would stay unsaved for only a second.
  'files.autoSave': 'off',
};
/** A lean editor has no animations, and only the built-in extensions for the themes and languages that tests use. */
const LEAN = {
  settings: { 'workbench.reduceMotion': 'on', 'editor.cursorBlinking': 'solid' },
  builtIn: ['theme-defaults', 'json', 'log', 'markdown-basics', 'media-preview', 'python', 'yaml'],
};
/** Every test ends by closing its editors, and a key does that much sooner than the palette. */
const CLOSE_ALL = { key: 'f7', command: 'workbench.action.closeAllGroups' };

/** Starts code-server and a browser, and opens a window on a copy of the examples. */
export async function startEditor({ settings = {}, trusted = true, isLean = false, ...windowOptions } = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'cutoff-editor-')));
  const lean = isLean ? LEAN : undefined;
  const starting = [
    startCodeServer({
      home,
      vsix,
      trusted,
      builtIn: lean?.builtIn,
      settings: { ...SETTINGS, ...lean?.settings, ...settings },
    }),
    launchBrowser(),
  ] as const;
  const stop = async () => {
    const [server, browser] = await Promise.allSettled(starting);
    if (browser.status === 'fulfilled') await browser.value.close();
    if (server.status === 'fulfilled') server.value.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const [server, browser] = await Promise.all(starting);
    writeFileSync(join(home, 'user', 'User', 'keybindings.json'), JSON.stringify([CLOSE_ALL]));
    return Object.assign(await openWindow({ home, server, browser }, join(home, 'project'), windowOptions), { stop });
  } catch (error) {
    // A browser or a server that is left running would keep the tests from ending.
    await stop();
    throw error;
  }
}

async function openWindow(
  { home, server, browser },
  folder,
  { viewport = { width: 1400, height: 1400 }, scale = 1, query = undefined, beforeOpening = undefined } = {},
) {
  cpSync(EXAMPLES, folder, { recursive: true });
  const context = await browser.newContext({
    viewport,
    deviceScaleFactor: scale,
    permissions: ['clipboard-read', 'clipboard-write'],
    // Otherwise the server compresses the editor's scripts for each window.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
  });
  const page = await context.newPage();
  page.setDefaultTimeout(40_000);

  const panel = page.frameLocator('iframe.webview.ready >> visible=true').frameLocator('#active-frame');
  const path = (name) => join(folder, name);
  const explorerItem = (name) => page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  /** The Explorer lacks a file that was written before the watcher started. */
  const refreshIfMissing = (item) => item.waitFor({ timeout: 5000 }).catch(() => editor.command('Refresh Explorer'));
  const editor = {
    browser,
    page,
    panel,
    home,
    folder,
    path,
    explorerItem,
    statusBar: page.locator('.statusbar-item', { hasText: /F1 / }),

    async open(query = `folder=${encodeURIComponent(folder)}`) {
      await page.goto(`${server.url}?${query}`);
      await page.locator('.monaco-workbench .statusbar').waitFor({ timeout: 120_000 });
    },

    /** Another window, with a workspace, an extension host and stored state of its own. It costs as much as five tests. */
    newWindow: (options = {}) =>
      openWindow({ home, server, browser }, join(mkdtempSync(join(home, 'window-')), 'project'), options),

    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },

    /**
     * The editor's watcher starts seconds after the window. This waits until the Explorer follows a file that comes and
     * goes, twice, because the Explorer also lists the folder on its own while it starts.
     */
    async watcherStarted() {
      let count = 0;
      const comesAndGoes = async () => {
        const name = `.probe${++count}`;
        editor.write(name, '');
        await explorerItem(name)
          .waitFor({ timeout: 3000 })
          .finally(() => rmSync(path(name)));
        await explorerItem(name).waitFor({ state: 'detached', timeout: 3000 });
      };
      await eventually(() => comesAndGoes().then(comesAndGoes), 90_000);
    },

    async clickInExplorer(name, options = {}) {
      await refreshIfMissing(explorerItem(name));
      await explorerItem(name).click(options);
    },

    /** Extensions add their menu items a moment after the window opens, so the menu may need opening again. */
    async rightClick(target, title) {
      await refreshIfMissing(target);
      await eventually(async () => {
        await page.keyboard.press('Escape');
        await target.click({ button: 'right', timeout: 3000 });
        // The Explorer's rows move as files come and go, so the click may have reached a neighbour.
        const isFocused = (element) => element.closest('.monaco-list-row')?.classList.contains('focused') ?? true;
        if (!(await target.evaluate(isFocused, undefined, { timeout: 3000 }))) throw new Error('Another row was hit');
        await editor.menuItem(title);
      }, 40_000);
    },

    /** A menu ignores a click that comes too soon after it opens. */
    async menuItem(name) {
      await page.getByRole('menuitem', { name }).hover({ timeout: 2000 });
      await page.waitForTimeout(200);
      await page.getByRole('menuitem', { name }).click({ timeout: 2000 });
    },

    async evaluate(name) {
      await editor.rightClick(explorerItem(name), 'Evaluate predictions');
      await panel.getByRole('heading', { name, level: 1 }).waitFor();
    },

    /** The palette closes if a webview takes the focus meanwhile, and lacks an extension's commands at first. */
    command: (title) =>
      eventually(async () => {
        await page.keyboard.press('Escape');
        await page.locator('.command-center-center').click({ timeout: 3000 });
        await page.locator('.quick-input-widget input').fill(`>${title}`, { timeout: 2000 });
        await editor.pick(title, 3000);
      }, 40_000),

    pick: (text, timeout = undefined) =>
      page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click({ timeout }),

    /** Answers the dialog that opens a file. It overwrites what is typed while it lists a folder, so typing may need repeating. */
    async browseTo(name) {
      const dialog = page.locator('.quick-input-widget');
      const input = dialog.locator('input');
      await eventually(async () => assert.ok((await input.inputValue()).startsWith(folder)));
      await eventually(async () => {
        await input.fill(path(name), { timeout: 2000 });
        await page.waitForTimeout(500);
        assert.equal(await input.inputValue(), path(name));
        await page.keyboard.press('Enter');
        await dialog.waitFor({ state: 'hidden', timeout: 3000 });
      });
    },

    /** Accepts the save dialog's suggestion, which must be this name, and returns what gets written. */
    async saveAs(name) {
      const input = page.locator('.quick-input-widget input');
      await eventually(async () => assert.equal(await input.inputValue(), path(name)));
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await page.locator('.statusbar-item', { hasText: name.endsWith('.csv') ? 'Exported' : 'Saved' }).waitFor();
      return eventually(() => readFileSync(path(name)));
    },

    async exportItem(name) {
      await panel.getByRole('button', { name: 'Export', exact: true }).click();
      await panel.getByRole('button', { name }).click();
    },

    /** A webview that is still loading loses the key, so it may need pressing again. */
    closeAll: () =>
      eventually(async () => {
        await page.keyboard.press('Escape');
        await page.keyboard.press(CLOSE_ALL.key.toUpperCase());
        await page.locator('.tabs-container .tab').first().waitFor({ state: 'detached', timeout: 2000 });
      }, 40_000),

    /** Reloads as a user would. The editor then stores its state first, which it does not for the browser's reload. */
    async reload() {
      await Promise.all([page.waitForEvent('load', { timeout: 60_000 }), editor.command('Developer: Reload Window')]);
      await editor.watcherStarted();
    },

    /** Waits until the three numbers at the top are these. */
    async shows(...values) {
      await eventually(async () => {
        const shown = await panel.locator('.view:not([hidden]) .figure strong').allTextContents();
        assert.deepEqual(shown.slice(0, values.length), values);
      });
    },

    async statusIs(text) {
      await eventually(async () =>
        assert.deepEqual(
          (await editor.statusBar.allTextContents()).map((shown) => shown.trim()),
          text ? [text] : [],
        ),
      );
    },

    async typeThreshold(text) {
      await panel.getByRole('textbox', { name: 'Threshold' }).fill(text);
      await page.keyboard.press('Enter');
    },

    /** Holds the slider down and moves it through these places, from 0 to 1. */
    async dragSlider(...positions) {
      await panel.getByRole('slider').scrollIntoViewIfNeeded();
      const { x, y, width, height } = await panel.getByRole('slider').boundingBox();
      await page.mouse.move(x + width * positions[0], y + height - 8);
      await page.mouse.down();
      for (const position of positions.slice(1))
        await page.mouse.move(x + width * position, y + height - 8, { steps: 8 });
      await page.mouse.up();
    },

    /** Resizes the window until the panel is this wide. */
    async panelWidth(wanted) {
      await eventually(async () => {
        const { width } = await page.locator('iframe.webview.ready >> visible=true').boundingBox();
        const size = page.viewportSize();
        if (Math.abs(width - wanted) >= 1)
          await page.setViewportSize({ ...size, width: Math.round(size.width + wanted - width) });
        await page.waitForTimeout(100);
        assert.ok(Math.abs(width - wanted) < 1);
      });
    },

    /** The list of themes is empty for a moment after the window opens. */
    theme: (name) =>
      eventually(async () => {
        await editor.command('Preferences: Color Theme');
        await page.getByPlaceholder('Select Color Theme').fill(name, { timeout: 3000 });
        await editor.pick(new RegExp(`^${name}(?! Light)`), 3000);
      }, 40_000),

    /** Leaving the page ends its extension host, which the server would otherwise keep for a reconnection. */
    async stop() {
      await page.goto('about:blank');
      await context.close();
    },
  };
  beforeOpening?.(editor);
  await editor.open(query);
  return editor;
}
