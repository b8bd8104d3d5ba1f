import { addKey } from "../../src/setup/commands/keys.ts";
import { declareTask, recordRead, verifyTask, type VerifyTaskOptions } from "../../mod.ts";
import { type Files, TempRepo } from "../support/temp_repo.ts";

export const REPORTS = ["reports/2024-01.csv", "reports/2024-02.csv", "reports/2024-03.csv"];

/** A project with three monthly reports, some code, and a roster: bot works, rev reviews, ada is a person. */
export async function office(policy: object = {}, files: Files = {}) {
  const repo = await TempRepo.create({
    ...Object.fromEntries(REPORTS.map((path) => [path, "region,revenue\nNorth,100.25\n"])),
    "src/cart/total.ts": 'import "../money/round.ts";\n',
    "src/money/round.ts": "export const places = 2;\n",
    "src/other/main.ts": "export {};\n",
    ".gitignore": ".env\n",
    ".env": "GREETING=hello\n",
    "assay.json": JSON.stringify(policy),
    ...files,
  });
  const at = { cwd: repo.root, home: repo.home };
  await addKey("bot", { ...at, roles: ["doer", "reviewer"] });
  await addKey("rev", { ...at, roles: ["reviewer"] });
  await addKey("ada", { ...at, roles: ["human"] });
  await repo.commit();
  await repo.git("switch", "-qc", "work");
  return Object.assign(repo, {
    at,
    declare: (terms: object, as = "rev") =>
      declareTask({ name: "job", goal: "Do it", worker: "bot", ...terms }, { ...at, as }),
    verify: (options: VerifyTaskOptions = {}) => verifyTask("job", { ...at, as: "rev", ...options }),
    async open(paths: string[], reader = "bot") {
      for (const path of paths) await recordRead(path, { ...at, reader });
    },
  });
}
