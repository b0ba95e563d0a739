import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  root: "web/ui",
  base: "./",
  build: {
    outDir: "../../dist/site",
    emptyOutDir: true,
    target: ["chrome123", "firefox128", "safari17.5"],
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 6000,
    reportCompressedSize: false,
  },
  define: { ENGINE_BYTES: statSync("build/wasm/engine.wasm").size },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      // The page registers the service worker itself, once the first result is on screen.
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        maximumFileSizeToCacheInBytes: 64 * 2 ** 20,
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
      },
    }),
  ],
});
