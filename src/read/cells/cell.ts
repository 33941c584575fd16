/** A cell as its format yields it: text, a number, a boolean, a list, an object, or nothing. */
export type Cell = unknown;
