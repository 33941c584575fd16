/**
 * Has the caller read the cell between two addresses in the general way. Returns its number, or its code as a label;
 * NaN where it has no value.
 */
export declare function readCell(column: i32, from: usize, to: usize): f64;
