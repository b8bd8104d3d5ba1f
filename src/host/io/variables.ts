/** A variable, if it is set and Deno lets this process read it. It never prompts, and never throws. */
export function grantedVariable(variable: string): string | undefined {
  const isGranted = Deno.permissions.querySync({ name: "env", variable }).state === "granted";
  return isGranted && Deno.env.get(variable) || undefined;
}
