import { compareOn } from "./compare.ts";
import { JAVASCRIPT } from "./javascript.ts";

compareOn(JAVASCRIPT);
