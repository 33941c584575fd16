import { delimitedSyntax, type DelimitedRecipe } from '../delimited/syntax';
import { jsonLinesSyntax, type JsonLinesRecipe } from '../json-lines/syntax';
import type { LineSyntax } from '../lines';

/** A syntax as plain data, so that it can be sent to another thread. */
export type Recipe = DelimitedRecipe | JsonLinesRecipe;

export function syntaxOf(recipe: Recipe): LineSyntax {
  switch (recipe.format) {
    case 'delimited':
      return delimitedSyntax(recipe);
    case 'json-lines':
      return jsonLinesSyntax(recipe);
  }
}
