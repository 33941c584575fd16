import { delimitedSyntax, type DelimitedParserConfig } from '../delimited/syntax';
import { jsonLinesSyntax, type JsonLinesParserConfig } from '../json-lines/syntax';
import type { LineSyntax } from '../line-syntax';

/** A syntax as plain data, so that it can be sent to another thread. */
export type ParserConfig = DelimitedParserConfig | JsonLinesParserConfig;

export function syntaxOf(config: ParserConfig): LineSyntax {
  switch (config.format) {
    case 'delimited':
      return delimitedSyntax(config);
    case 'json-lines':
      return jsonLinesSyntax(config);
  }
}
