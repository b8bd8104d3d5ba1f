import * as v from "../../host/libraries/valibot.ts";
import { conform } from "../../host/parsing/mod.ts";
import { extentOf, space } from "../binaries/address.ts";
import { architecture, imageFor } from "../binaries/architecture.ts";
import { imagesIn } from "../binaries/images.ts";
import { Inconclusive, type Kind, type Kinds } from "../kind.ts";
import { bigInteger } from "../params.ts";
import { hexOffset } from "../position.ts";

const ADDRESS = v.object({ offset: bigInteger, space: v.optional(space, "file"), arch: v.optional(architecture) });

/** Lets the `offset` of each kind that has one be an address in a binary. */
export function addressed(kinds: Kinds): Kinds {
  return Object.fromEntries(
    Object.entries(kinds).map(([name, kind]) => [name, kind.parameters?.includes("offset") ? withSpace(kind) : kind]),
  );
}

function withSpace(kind: Kind): Kind {
  return {
    ...kind,
    parameters: kind.parameters && [...kind.parameters, "space", "arch"],
    read(given, complain) {
      const { space: _space, arch: _arch, ...rest } = given;
      const inFile = kind.read(rest, complain);
      const { offset, space, arch } = conform(ADDRESS, given, complain);
      if (space === "file") return inFile;
      return {
        params: [inFile.params, offset, space, arch],
        asserts: inFile.asserts,
        async judge(context) {
          const extent = extentOf(imageFor(await imagesIn(await context.subject()), arch), BigInt(offset), space);
          const judgement = await kind.read({ ...rest, offset: extent.offset }, complain).judge(context);
          const place = `${space} ${hexOffset(BigInt(offset))}`;
          // Past the end of a section, the next bytes in the file need not be the next bytes in memory.
          if (judgement.about?.some(([, , end]) => end > extent.end)) {
            throw new Inconclusive(`the file holds only ${extent.end - extent.offset} bytes from ${place} on`);
          }
          return { ...judgement, detail: `${place}: ${judgement.detail}` };
        },
      };
    },
  };
}
