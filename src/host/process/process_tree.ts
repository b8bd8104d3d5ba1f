import { spawn } from "../io/mod.ts";
import { decodeText } from "../text.ts";
import { IS_WINDOWS } from "./program.ts";

/** A running process, as the system lists it. */
interface Listed {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly residentBytes: number;
  /** In clock ticks since the system started. Known on Linux only. */
  readonly started?: number;
}

const GRACE_MS = 2000;
const POLL_MS = 20;
/** Where pages are larger, memory is underrated, and a limit on it is reached later. */
const PAGE_BYTES = 4096;

/** A process that leads a group of its own, and all that it starts. */
export class ProcessTree {
  readonly #leader: Deno.ChildProcess;
  readonly #marker: string;
  readonly #started: number;
  #members = new Set<number>();
  #leaderRuns = true;

  /** `marker` names a variable that only this tree has. It gives away those that left their group and their parent. */
  constructor(leader: Deno.ChildProcess, marker: string) {
    this.#leader = leader;
    this.#marker = marker;
    this.#started = listedInProc(leader.pid)?.started ?? listedInProc(Deno.pid)?.started ?? 0;
    leader.status.then(() => this.#leaderRuns = false);
  }

  /** Asks every process to end, so that it can tidy up, and kills those that do not. */
  async end(): Promise<void> {
    if (!IS_WINDOWS) await this.#endMembers();
    // Windows soon gives the id of a process that has ended to another.
    else if (this.#leaderRuns) await outputOf("taskkill", ["/pid", String(this.#leader.pid), "/t", "/f"]);
    // This alone works when `--allow-run` names only some programs.
    unlessEnded(() => this.#leader.kill("SIGKILL"));
  }

  /** The memory that all its processes hold. It is not known on Windows, and counts as none there. */
  async residentBytes(): Promise<number> {
    return IS_WINDOWS ? 0 : (await this.#refresh()).reduce((sum, { residentBytes }) => sum + residentBytes, 0);
  }

  async #endMembers(): Promise<void> {
    await this.#refresh();
    this.#send("SIGTERM");
    for (let waited = 0; this.#members.size > 0 && waited < 2 * GRACE_MS; waited += POLL_MS) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      await this.#refresh();
      if (waited >= GRACE_MS) this.#send("SIGKILL");
    }
    this.#send("SIGKILL");
  }

  async #refresh(): Promise<Listed[]> {
    const all = await listProcesses();
    const children = Map.groupBy(all, ({ parent }) => parent);
    const members = new Set(all.filter((process) => this.#owns(process)).map(({ pid }) => pid));
    for (const member of members) children.get(member)?.forEach(({ pid }) => members.add(pid));
    this.#members = members;
    return all.filter(({ pid }) => members.has(pid));
  }

  #owns({ pid, group, started }: Listed): boolean {
    if (group === this.#leader.pid || this.#members.has(pid)) return true;
    return started !== undefined && started >= this.#started && !!readProc(pid, "environ")?.includes(this.#marker);
  }

  #send(signal: Deno.Signal): void {
    for (const pid of [-this.#leader.pid, ...this.#members]) unlessEnded(() => Deno.kill(pid, signal));
  }
}

function unlessEnded(kill: () => void): void {
  try {
    kill();
  } catch {
    // It has ended already, or is not ours to end.
  }
}

/** Slim Linux images have no `ps`, and other systems have no /proc. */
async function listProcesses(): Promise<Listed[]> {
  if (listedInProc(Deno.pid)) {
    return [...Deno.readDirSync("/proc")].flatMap(({ name }) => /^\d+$/.test(name) && listedInProc(Number(name)) || []);
  }
  const table = await outputOf("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "stat="]);
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+) +[^Z ]/gm)]
    .map(([, pid, parent, group, kibibytes]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      residentBytes: Number(kibibytes) * 1024,
    }));
}

function listedInProc(pid: number): Listed | undefined {
  const stat = readProc(pid, "stat");
  // The fields of proc_pid_stat(5) that follow the program's name, which may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!fields || fields[0] === "Z") return undefined;
  const [parent, group, started, pages] = [1, 2, 19, 21].map((at) => Number(fields[at]));
  return { pid, parent: parent!, group: group!, started, residentBytes: pages! * PAGE_BYTES };
}

function readProc(pid: number, file: string): string | undefined {
  // Deno opens /proc only with every permission, and would otherwise ask for them.
  if (Deno.build.os !== "linux" || Deno.permissions.querySync({ name: "ffi" }).state !== "granted") return undefined;
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${file}`);
  } catch {
    return undefined;
  }
}

async function outputOf(program: string, args: string[]): Promise<string> {
  try {
    return decodeText((await spawn(program, { args }).output()).stdout);
  } catch {
    return "";
  }
}
