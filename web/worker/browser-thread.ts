import { serve } from "./server.js";

serve({
  post: (message, transfer) => postMessage(message, { transfer }),
  onMessage: (listener) => addEventListener("message", ({ data }) => listener(data)),
});
