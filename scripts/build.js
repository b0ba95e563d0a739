import { setUp } from "./lib/setup.js";

const tools = await setUp();
const { buildProduct } = await import("./lib/product.js");
await buildProduct(tools);
