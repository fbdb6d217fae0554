import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

/** The theme's colours as values: a canvas cannot read CSS variables. */
export type Palette = ReturnType<typeof readPalette>;

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const themed = (name: string) => style.getPropertyValue(`--vscode-${name}`).trim();
  const classes: string[] = [];
  for (let colour; (colour = themed(`svmLens-class${classes.length}`));) classes.push(colour);
  return {
    font: themed('font-family'),
    background: themed('editor-background'),
    foreground: themed('editor-foreground'),
    muted: style.getPropertyValue('--muted'),
    mismatch: themed('svmLens-mismatch'),
    accent: themed('textLink-foreground'),
    green: themed('charts-green'),
    purple: themed('charts-purple'),
    ofClass: (index: number) => classes[index % classes.length],
    highContrast: document.body.classList.contains('vscode-high-contrast'),
  };
}

const PaletteContext = createContext<Palette>(readPalette());

export const usePalette = () => useContext(PaletteContext);

export function PaletteProvider({ children }: { children: ComponentChildren }) {
  const [palette, setPalette] = useState(readPalette);
  useEffect(() => {
    // VS Code applies a theme by rewriting the variables on the root element.
    const observer = new MutationObserver(() => setPalette(readPalette()));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return <PaletteContext.Provider value={palette}>{children}</PaletteContext.Provider>;
}
