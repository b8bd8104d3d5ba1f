import { compareOn } from "./compare.ts";
import { PYTHON_AND_RUBY } from "./python_and_ruby.ts";

compareOn(PYTHON_AND_RUBY);
