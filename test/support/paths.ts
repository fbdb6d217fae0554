import path from 'node:path';

export const ROOT = path.resolve(__dirname, '..', '..');
export const VSIX = path.join(ROOT, 'dist', 'svm-lens.vsix');
export const SAMPLES = path.join(ROOT, 'media', 'samples');
