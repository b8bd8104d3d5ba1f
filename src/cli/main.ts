import { VERSION } from "../host/version.ts";

/** Runs the command line, and returns its exit code. */
export async function main(args: readonly string[]): Promise<number> {
  if (args.length === 1 && (args[0] === "--version" || args[0] === "-V")) {
    console.log(`assay ${VERSION}`);
    return 0;
  }
  const { dispatch } = await import("./dispatch.ts");
  return dispatch(args);
}
