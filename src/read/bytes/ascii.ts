// The bundler writes constants into the code that uses them only from a file that holds nothing else. The hot loops
// depend on that: any other constant is a variable to them, loaded and checked for each byte.

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const POINT = 46;
export const ZERO = 48;
export const COLON = 58;
export const BACKSLASH = 92;
export const LETTER_E = 101;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;
export const BOM_START = 239;
