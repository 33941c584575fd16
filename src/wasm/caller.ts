/**
 * Asks the JavaScript caller to parse the cell between two addresses. Returns its number or its label code, or NaN if
 * it has no value.
 */
export declare function readCell(column: i32, from: usize, to: usize): f64;
