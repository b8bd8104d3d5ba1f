const SAMPLE =
  /(^|\/)(_*(examples?|samples?|demos?|fixtures?|testdata)_*|templates?(-[^/]*)?|playgrounds?|bench(es|marks?)?|vendor|third[-_]party|node_modules|site-packages|\.[^/]+)(\/|$)/i;

/** Whether a package in this folder is something that is shown, copied or borrowed, and so is seldom installed. */
export function isSample(folder: string): boolean {
  return SAMPLE.test(folder);
}
