/** Up to this many classes each get a colour, a shape and a name. */
export const MAX_NAMED = 12;
