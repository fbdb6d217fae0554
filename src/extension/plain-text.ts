// Names and values from a user's file must stay text wherever VS Code would interpret them.

/** Notifications, progress and input boxes render `[text](link)`. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Quick Picks and the status bar render `$(icon)`. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** `MarkdownString.appendText` would still turn a bare address into a link. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
