/// <reference types="vite-plugin-pwa/vanillajs" />

/** The size of `engine.wasm`, filled in by the build: a compressed download does not tell it. */
declare const ENGINE_BYTES: number;
