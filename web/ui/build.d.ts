/// <reference types="vite-plugin-pwa/vanillajs" />

/** The build fills in the size of each engine, because a compressed download does not tell it. */
declare const ENGINE_BYTES: Record<"engine" | "passes", number>;
