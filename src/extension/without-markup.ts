/** Breaks the two kinds of markup that the editor finds in plain strings: `[label](link)` and `$(icon)`. */
export const withoutMarkup = (text: string): string => text.replace(/(?<=[\]$])\(/g, '\u200b(');
