// The editor finds icons and links in strings. These keep text from a user's file text.

/** A zero-width space keeps `$(name)` from becoming an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** A notification makes links of Markdown. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
