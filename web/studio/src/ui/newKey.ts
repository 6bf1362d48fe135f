/** `crypto.randomUUID` is missing over plain HTTP, and a counter would repeat the keys of a restored draft. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
