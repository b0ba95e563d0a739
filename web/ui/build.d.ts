/// <reference types="vite-plugin-pwa/vanillajs" />

/**
 * The build fills in the size of each engine, because a compressed download does not tell it. The
 * size of the passes is 0 in the site that `npm start` serves while they are being compiled.
 */
declare const ENGINE_BYTES: Record<"engine" | "passes", number>;
