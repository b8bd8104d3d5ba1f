import { basename, join, resolve } from "../../../host/libraries/os_path.ts";
import { LOG, type Recorder } from "./recorder.ts";

/** The log by which `go test` keeps its own cache. It starts after `init` and after the opening of `TestMain`. */
export const go: Recorder = {
  instrument({ argv, folder }) {
    const isGoTest = argv.some((word, at) => /^go(\.exe)?$/.test(basename(word)) && argv[at + 1] === "test");
    return isGoTest ? { argv: [...argv, `-test.testlogfile=${join(folder, LOG)}`] } : {};
  },
  read(log, { testFolder }) {
    let cwd = testFolder;
    const paths: string[] = [];
    for (const [, action, name = ""] of log.matchAll(/^(open|chdir) (.+)$/gm)) {
      if (action === "chdir") cwd = resolve(cwd, name);
      else paths.push(resolve(cwd, name));
    }
    return paths;
  },
  logIsProof: true,
  // The `go` command reads the head of every file of an imported package, its tests too.
  routine: /_test\.go$|[\\/]go\.(mod|sum|work)$/,
};
