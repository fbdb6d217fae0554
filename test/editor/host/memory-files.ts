import * as vscode from 'vscode';

const { FileSystemError, FileType } = vscode;

/** A virtual file system, as a remote repository has. */
export function memoryFiles(scheme, contents: Record<string, string>, isReadonly = false) {
  const files = new Map<string, Uint8Array>(
    Object.entries(contents).map(([name, text]) => [`/${name}`, Buffer.from(text)]),
  );
  const readFile = (uri) => {
    if (!files.has(uri.path)) throw FileSystemError.FileNotFound(uri);
    return files.get(uri.path);
  };
  const unsupported = () => {
    throw FileSystemError.Unavailable();
  };
  const disk = { full: false, uri: (name) => vscode.Uri.from({ scheme, path: `/${name}` }) };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => new vscode.Disposable(() => {}),
    stat: (uri) =>
      uri.path === '/'
        ? { type: FileType.Directory, size: 0, ctime: 0, mtime: 0 }
        : { type: FileType.File, size: readFile(uri).length, ctime: 0, mtime: 0 },
    readFile,
    // After a synchronous throw, VS Code never again writes to that file.
    async writeFile(uri, bytes) {
      if (disk.full) throw new FileSystemError('No space left on device');
      files.set(uri.path, bytes);
    },
    readDirectory: () => [],
    createDirectory: unsupported,
    delete: unsupported,
    rename: unsupported,
  };
  vscode.workspace.registerFileSystemProvider(scheme, provider, { isReadonly });
  return disk;
}
