import * as vscode from 'vscode';

/** The page may run its one script and use its one style sheet. It shows only media that the host sends it, and can connect to nothing. */
export function panelHtml(webview: vscode.Webview, extensionUri: vscode.Uri): string {
  const nonce = crypto.randomUUID();
  const built = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, 'dist', name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src blob:; media-src blob:; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Cutoff</title>
    <link rel="stylesheet" href="${built('panel.css')}">
  </head>
  <body><script nonce="${nonce}" src="${built('panel.js')}"></script></body>
</html>`;
}
