import { compareOn } from "./compare.ts";
import { JVM } from "./jvm.ts";

compareOn(JVM, { isSlow: true });
