import * as v from "valibot";
import { entriesOf, INPUT_OPTIONS } from "../../options.js";

/** A log is only read, so there is nothing to set. `verify` is there because every mode has it. */
export const LogSchema = v.strictObject(entriesOf(INPUT_OPTIONS));
