import { compareOn } from "./compare.ts";
import { NATIVE } from "./native.ts";

compareOn(NATIVE);
