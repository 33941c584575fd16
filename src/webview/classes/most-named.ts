/** Up to this many classes each get a colour, a shape and a name. */
export const MOST_NAMED = 12;
