import { join, resolve } from "../../../host/libraries/os_path.ts";
import { LOG, type Recorder } from "./recorder.ts";

const FLAGS = [
  "--daemonize", // so that a server which the tests leave running does not keep the command from ending
  "--follow-forks",
  "--seccomp-bpf", // so that other calls are not slowed
  "--successful-only",
  "--decode-fds=path",
  "--strings-in-hex=all",
  "--quiet=all",
  "--signal=none",
  "--trace=/^(open|openat2?|execve)$",
];

const HEX = String.raw`((?:\\x[\da-f]{2})+)`;
const OPENED = new RegExp(String.raw`^(?!.*O_(?:WRONLY|PATH|DIRECTORY)\b).* = \d+<${HEX}>$`, "gm");
const STARTED = new RegExp(String.raw`\bexecve\("${HEX}"`, "g");

/** The system calls of any program, on Linux. */
export const strace: Recorder = {
  instrument: ({ argv, folder }) => ({ argv: ["strace", ...FLAGS, `--output=${join(folder, LOG)}`, "--", ...argv] }),
  read(log, { cwd }) {
    const paths = new Set([OPENED, STARTED].flatMap((call) => [...log.matchAll(call).map(([, path = ""]) => path)]));
    return [...paths].map((path) =>
      resolve(cwd, new TextDecoder().decode(Uint8Array.fromHex(path.replaceAll("\\x", ""))))
    );
  },
  logIsProof: true,
};
