import { join } from "../../src/host/libraries/os_path.ts";
import { PROJECT } from "./temp_repo.ts";

/** The paths of the files below a folder of Assay's own checkout. */
export function filesUnder(folder: string): string[] {
  return [...Deno.readDirSync(join(PROJECT, folder))].flatMap(({ name, isDirectory }) => {
    return isDirectory ? filesUnder(`${folder}/${name}`) : [`${folder}/${name}`];
  });
}
