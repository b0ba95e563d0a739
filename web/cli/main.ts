#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, Failure } from "./failure.js";
import { createProgram } from "./program.js";
import { warn } from "./report.js";

// A reader such as `head` may stop listening, which is no failure.
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) =>
  process.exit(code === "EPIPE" ? EXIT.ran : EXIT.failed),
);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // It has printed its own message.
    process.exitCode = error.exitCode === 0 ? EXIT.ran : EXIT.usage;
  } else if (error instanceof Failure) {
    warn(error.message);
    process.exitCode = error.status;
  } else {
    warn(`error: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = EXIT.failed;
  }
}
