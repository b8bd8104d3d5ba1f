"""Loads one function and calls it on each input. It never sees what the results ought to be."""

import inspect
import json
import math
import os
import platform
import resource
import sys
import types


class Fault(Exception):
    """Something that is wrong with the function, other than that it raised."""


def encode(value):
    """A value as JSON, tagged as the JavaScript caller tags it."""
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**53 else {"$int": str(value)}
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$float": json.dumps(value)}
    if isinstance(value, (list, tuple, bytes, bytearray, range, types.GeneratorType)):
        return [encode(part) for part in value]
    if isinstance(value, (set, frozenset)):
        return {"$set": in_order(value)}
    if isinstance(value, dict):
        if all(isinstance(key, str) for key in value):
            return {key: encode(part) for key, part in value.items()}
        return {"$map": in_order(value.items())}
    raise Fault(f"gave a {type(value).__name__}, which cannot be compared")


def in_order(items):
    return sorted(map(encode, items), key=lambda item: json.dumps(item, ensure_ascii=False, separators=(",", ":")))


def decode(value):
    return int(value["$int"]) if "$int" in value else float(value["$float"]) if "$float" in value else value


def load(source, name):
    module = sys.modules["subject"] = types.ModuleType("subject")
    if source.lstrip().startswith("lambda"):
        return eval(source.strip(), vars(module))
    exec(compile(source, "its source", "exec"), vars(module))
    callables = {key: value for key, value in vars(module).items() if callable(value)}
    own = [key for key, value in callables.items() if getattr(value, "__module__", "") == "subject"]
    found = [name] if name else [key for key in own if not key.startswith("_")] or own
    if len(found) > 1:
        raise Fault(f'has the functions {", ".join(found)}: choose one with "name"')
    if not found or found[0] not in callables:
        raise Fault(f"has no function {name or ''}".strip())
    return callables[found[0]]


def arity_of(subject):
    parameters = inspect.signature(subject).parameters.values()
    return sum(one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD for one in parameters)


def outcome_of(subject, arguments):
    before = encode(arguments)
    outcome = {"value": encode(subject(*arguments))}
    return outcome if encode(arguments) == before else {**outcome, "changed": encode(arguments)}


def fault_of(error, verb):
    text = str(error) if isinstance(error, Fault) else f"{verb} {type(error).__name__}: {error}"
    return {"fault": text[:300].rstrip(": ")}


def main():
    request = json.load(sys.stdin.buffer, object_hook=decode)
    results = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def report(line):
        print(request["marker"] + json.dumps(line), file=results, flush=True)

    report({"version": platform.python_version()})
    try:
        resource.setrlimit(resource.RLIMIT_AS, (request["megabytes"] << 20,) * 2)
        subject = load(request["source"], request.get("name"))
        report({"name": getattr(subject, "__name__", ""), "arity": arity_of(subject)})
    except BaseException as error:
        return report(fault_of(error, "cannot be loaded:"))
    for arguments in request["inputs"]:
        try:
            report(outcome_of(subject, arguments))
        except BaseException as error:
            report(fault_of(error, "raised"))


main()
