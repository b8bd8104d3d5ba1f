import { AssayError, suggestion } from "../../host/mod.ts";
import type { Role } from "../../ledger/mod.ts";
import { rosterChangeText, rosterText } from "../../render/setup.ts";
import { addKey, listKeys, removeKey, rotateKey } from "../../setup/commands/keys.ts";
import { command } from "../command.ts";

const EDITS = { add: addKey, rotate: rotateKey, remove: removeKey };

export default command({
  usage: [
    "add NAME --role ROLE [--ssh FILE | --hmac] [--github LOGIN] [--gitlab LOGIN]",
    "add NAME --github LOGIN | --gitlab LOGIN",
    "list",
    "rotate NAME [--ssh FILE | --hmac]",
    "remove NAME",
  ],
  about: "Edits the roster in assay.json. An edit takes effect once the base has it.",
  example: "assay key add ada --role human --ssh ~/.ssh/id_ed25519",
  arity: [1, 2],
  flags: {
    role: { value: "ROLE", repeats: true, help: "doer, reviewer, human or runner" },
    ssh: { value: "FILE", help: "sign with this SSH key, through ssh-keygen" },
    hmac: { help: "sign with the shared secret in ASSAY_HMAC_KEY, which does not prove who signed" },
    github: { value: "LOGIN", help: "whose approvals on GitHub count as this identity's" },
    gitlab: { value: "LOGIN", help: "the same for GitLab" },
  },
  async run({ args: [action = "", name], flags: { role, ssh, ...flags }, shared, path }) {
    if (action === "list") {
      const roster = await listKeys(shared);
      return { json: roster, text: (style) => rosterText(roster.identities, style) };
    }
    if (action !== "add" && action !== "rotate" && action !== "remove") {
      throw new AssayError(`\`assay key\` cannot "${action}"`, suggestion(action, ["list", ...Object.keys(EDITS)]));
    }
    if (name === undefined) {
      throw new AssayError(`\`assay key ${action}\` needs a name`, `try: assay key ${action} ada`);
    }
    const entry = await EDITS[action](name, { ...shared, ...flags, roles: role as Role[], ssh: ssh && path(ssh) });
    return { json: entry, text: (style) => rosterChangeText(action, entry, style) };
  },
});
