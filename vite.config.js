import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { withoutPasses } from "./scripts/lib/without-passes.js";

/** @param {string} engine */
const sizeOf = (engine) => statSync(`build/wasm/${engine}.wasm`).size;

// The mode `early` builds the site that `npm start` serves while the passes are being compiled.
export default defineConfig(({ mode }) => ({
  root: "web/ui",
  base: "./",
  build: {
    outDir: "../../dist/site",
    emptyOutDir: true,
    target: ["chrome123", "firefox128", "safari17.5"],
    // No file is inlined, because the content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 6000,
    reportCompressedSize: false,
  },
  define: {
    ENGINE_BYTES: { engine: sizeOf("engine"), passes: mode === "early" ? 0 : sizeOf("passes") },
  },
  worker: {
    format: "es",
    plugins: () => (mode === "early" ? [withoutPasses] : []),
    // WebKit runs a worker's entry file a second time if another chunk imports it, and that copy has
    // no engine. So all that the entry file imports goes into a chunk of its own.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "server", test: /web\/worker\/server\.ts$/ }] } },
    },
  },
  plugins: [
    mode === "early" && withoutPasses,
    VitePWA({
      // The early site is about to be replaced, so it is not stored for use offline.
      disable: mode === "early",
      // The page registers the service worker itself, once the first result is on screen.
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        // The engine with passes is large, so the page stores it only once it has needed it.
        globIgnores: ["**/passes-*.wasm"],
        maximumFileSizeToCacheInBytes: 64 * 2 ** 20,
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
      },
    }),
  ],
}));
