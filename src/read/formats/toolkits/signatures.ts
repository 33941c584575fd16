// How the files of some older toolkits are recognised, from their first lines that are neither blank nor comments.

export const WEKA_HEADER = /^inst#,actual,predicted,error\b/;

export function isArff(lines: readonly string[]): boolean {
  return /^@relation\b/i.test(lines.find((text) => !text.startsWith('%')) ?? '');
}

export function isWekaCsv(lines: readonly string[]): boolean {
  return lines.some((text) => WEKA_HEADER.test(text));
}

/** A label, and then features such as `3:0.25`. A row may have no features. */
export function isLibsvmData(lines: readonly string[]): boolean {
  const hasFeatures = (text: string) => /^\S+(\s+qid:\S+)?\s+\d+:[-+.\de]+(\s|$)/i.test(text);
  const startsWithLabel = (text: string) => /^[-+]?\d[-+.,\d]*(\s|$)/.test(text);
  return lines.filter((text) => startsWithLabel(text) && hasFeatures(text)).length * 2 > lines.length;
}

/** `svm-predict -b 1` lists the classes, and then writes a predicted label and a probability for each class. */
export function isLibsvmOutput([first = '', second = '']: readonly string[]): boolean {
  return /^labels( -?\d+){2,}$/.test(first) && second.split(' ').length === first.split(' ').length;
}

export const FASTTEXT_PREFIX = '__label__';

/** Lines of two labels and nothing else are a truth pasted beside a prediction, which is a table. */
export function isFastText(lines: readonly string[]): boolean {
  const isLabelled = (text: string) => /^__label__[^\s,;]+(\s|$)/.test(text);
  const isPair = (text: string) => /^__label__\S+\s+__label__\S+(\s+[-.\de]+)?$/.test(text);
  return lines.filter(isLabelled).length * 2 > lines.length && !lines.every(isPair);
}
