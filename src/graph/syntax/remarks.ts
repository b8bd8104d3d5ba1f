// Finds code that needs no test: logging, metrics, and the wording of exceptions.

import { calleeOf, callTaking, isStatement, statementsOf, unwrapped } from "./expressions.ts";
import { kinds } from "./kinds.ts";
import { hasToken, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

// `print` is a program's output and Go's `log.Fatal` ends the process, so neither is logging.
const LOGGER =
  /(^|\.|->|::)[@_]*(console|s?log|LOG|logging|(\w+_)?logger|\w*Logger|LOGGER|Log|logrus|klog|spdlog|tracing|Timber)(\([\w.]*\))?$/;
const LEVEL =
  /(\??\.|->|::)(log|trace|debug|info|warn|warning|error|exception|critical|fine|severe|print|[dview])(f|ln|w|Context)?$/i;
const BARE_LOGGER = /^(debug|debugPrint|trace!|debug!|info!|warn!|error!)$/;
const METRIC =
  /(^|\.)[@_]*(metrics?|statsd|telemetry)\.(\w+\.)*(inc|incr|increment|dec|decr|decrement|observe|gauge|timing|histogram|record|count)$/i;
const PURE_CALL =
  /^(len|str|repr|type|String|JSON\.stringify|(logging\.)?getLogger|fmt\.Sprint\w*|(slog|zap)\.(String|Int|Bool|Any|Error))$|\.(toString|to_s|inspect|size|length|len|Error|String|format|getMessage)$/;
const ERROR_MAKER =
  /(Error|Exception|Warning)$|^(errors\.(New|Wrapf?)|fmt\.Errorf|panic|raise|anyhow|bail|unreachable|warnings\.warn)$|^std::\w+_(error|argument|range)$/;

const isJoined = kinds("concatenated_string chained_string parenthesized_expression");

/** Whether a statement only logs or counts, with arguments that change nothing. */
export function isLogging(syntax: Syntax, node: Node): boolean {
  if (!isStatement(syntax, node)) return false;
  const call = unwrapped(node);
  if (syntax.dialect.is.branch(call)) return onlyLogs(syntax, call);
  const callee = calleeOf(syntax, call);
  const level = LEVEL.exec(callee);
  const logs = level !== null && LOGGER.test(callee.slice(0, level.index)) ||
    BARE_LOGGER.test(call.kind === "macro_invocation" ? `${callee}!` : callee) || METRIC.test(callee);
  // The receiver has been found to be a logger, though Ruby's `Rails.logger` is a call.
  return logs && !partsOf(call).some((part) => part.field !== "receiver" && hasEffects(syntax, part));
}

/** Whether a branch does nothing but log, on a condition that changes nothing. */
function onlyLogs(syntax: Syntax, branch: Node): boolean {
  const [condition, body, ...others] = partsOf(branch);
  if (condition?.field !== "condition" || !syntax.dialect.is.block(body) || others.length > 0) return false;
  const statements = statementsOf(syntax, branch);
  return statements.length > 0 && statements.every((each) => isLogging(syntax, each)) && !hasEffects(syntax, condition);
}

/** Whether an expression is the message of an exception. */
export function isWording(syntax: Syntax, node: Node): boolean {
  const call = callTaking(syntax, node);
  if (call === undefined || !isText(syntax, node) || hasEffects(syntax, node)) return false;
  const callee = calleeOf(syntax, call);
  if (ERROR_MAKER.test(callee)) return true;
  return syntax.dialect.is.throw(call.parent) && /(^|\.)[A-Z]\w*$/.test(callee) && /\w \w/.test(node.text);
}

function isText(syntax: Syntax, node: Node): boolean {
  const { is } = syntax.dialect;
  const joins = isJoined(node) || is.binary(node) && (hasToken(node, "+") || hasToken(node, "%"));
  return is.string(node) || joins && partsOf(node).some((part) => isText(syntax, part));
}

function hasEffects(syntax: Syntax, node: Node): boolean {
  const { is } = syntax.dialect;
  return nodesIn(node).some((each) => {
    if (is.call(each)) return !PURE_CALL.test(calleeOf(syntax, each));
    // The arguments of a Rust macro are bare tokens, among which a call shows only as a nested group.
    if (each.kind === "token_tree") {
      return each.parent?.kind === "token_tree" || /[-+*/]=|\.await|\?[,)]/.test(each.text);
    }
    return is.assignment(each) || is.effect(each) || each.kind === "" && /^(<-|delete|\+\+|--)$/.test(each.text);
  });
}
