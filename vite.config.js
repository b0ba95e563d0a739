import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** @param {string} engine */
const sizeOf = (engine) => statSync(`build/wasm/${engine}.wasm`).size;

export default defineConfig({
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
  define: { ENGINE_BYTES: { engine: sizeOf("engine"), passes: sizeOf("passes") } },
  worker: { format: "es" },
  plugins: [
    VitePWA({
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
});
