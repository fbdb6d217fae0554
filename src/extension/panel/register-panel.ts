import * as vscode from 'vscode';
import { readPanelMessage } from '../../protocol/panel-messages';
import type { ToPanel, View } from '../../protocol/panel-state';
import type { Registry } from '../state/registry';
import type { TrainedDocument } from '../state/trained-document';
import { act } from './actions';
import { Feed } from './feed';
import { pageHtml } from './page';

const VIEW_TYPE = 'svmLens.panel';

/** One panel, which follows the active trained file. `show` opens it beside the editor. */
export function registerPanel(
  extensionUri: vscode.Uri,
  registry: Registry,
): vscode.Disposable & { show(): void } {
  const views = new WeakMap<TrainedDocument, View>();
  let panel: vscode.WebviewPanel | undefined;
  let feed: Feed | undefined;

  /** Starts afresh. Nothing is computed for a panel that is hidden or closed. */
  function follow(): void {
    if (feed) views.set(feed.document, feed.view);
    feed?.dispose();
    feed = undefined;
    if (!panel?.visible) return;
    const { webview } = panel;
    const send = (message: ToPanel) => void webview.postMessage(message);
    const document = registry.active;
    if (document) feed = new Feed(document, views.get(document) ?? {}, send);
    else send({ type: 'empty' });
  }

  function adopt(created: vscode.WebviewPanel): void {
    panel?.dispose();
    panel = created;
    const folder = vscode.Uri.joinPath(extensionUri, 'dist');
    created.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    created.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [folder],
    };
    created.webview.html = pageHtml(created.webview, folder);
    created.webview.onDidReceiveMessage((raw: unknown) => {
      const message = readPanelMessage(raw);
      if (message?.type === 'ready') follow();
      else if (message) act(message, feed);
    });
    created.onDidChangeViewState(() => {
      if (!created.visible || !feed) follow();
    });
    created.onDidDispose(() => {
      panel = undefined;
      follow();
    });
  }

  const subscriptions = vscode.Disposable.from(
    registry.onDidChangeActive(follow),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (restored) => Promise.resolve(adopt(restored)),
    }),
  );
  return {
    show() {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      if (!panel) return adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'SVM Lens', beside));
      // In the file's own group, the panel would cover the rows that it is about.
      const covers = panel.viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn;
      if (!panel.visible) panel.reveal(covers ? beside.viewColumn : undefined, true);
    },
    dispose() {
      subscriptions.dispose();
      feed?.dispose();
    },
  };
}
