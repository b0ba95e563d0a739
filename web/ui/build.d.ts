/// <reference types="vite-plugin-pwa/vanillajs" />

/** The size of each engine, filled in by the build: a compressed download does not tell it. */
declare const ENGINE_BYTES: Record<"engine" | "passes", number>;
