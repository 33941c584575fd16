export interface SliceContext {
  /** The columns worth slicing by. */
  readonly columns: readonly string[];
  /** The slice to which the panel is narrowed. */
  readonly narrowed: { readonly column: string; readonly value: string } | undefined;
}

export function sliceName(value: string): string {
  return value === '' ? '(no value)' : value;
}
