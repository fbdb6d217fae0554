import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** The page holds none of the user's text: that arrives by message, and is rendered as text. */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomBytes(16).toString('hex');
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>SVM Lens</title>
    <link rel="stylesheet" href="${address('panel.css')}">
  </head>
  <body>
    <script nonce="${nonce}" src="${address('panel.js')}"></script>
  </body>
</html>`;
}
