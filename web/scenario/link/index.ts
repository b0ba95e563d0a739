export { holdsLink } from "./envelope.js";
export { ShareError } from "./error.js";
export { readScenarioFile, writeScenarioFile } from "./file.js";
export { decodeLink, encodeLink } from "./link.js";
export { isNumberedByMlir, linkLengthWarning, mlirVersionNotice } from "./notices.js";
export type { Shared } from "./stored.js";
export { toShareable, type Shareable } from "./sharing.js";
