"""Judges `emulate_result` and `behavior_equiv` with Unicorn: a claim as JSON in, a verdict as JSON out."""

import base64
import json
import sys

try:
    import unicorn
    from unicorn import arm64_const, x86_const
except ImportError:
    detail = "Unicorn is not installed for this Python: install it with `pip install unicorn`"
    print(json.dumps({"verdict": "INCONCLUSIVE", "detail": detail}))
    sys.exit()

PAGE = 0x1000
STACK_SIZE = 0x40000
MOST_FAULTS = 16
X86 = ["ax", "bx", "cx", "dx", "si", "di", "bp", "sp"]
# Unicorn's architecture and mode, then the general registers: the result's first, the stack pointer last.
ARCHITECTURES = {
    "x86": (unicorn.UC_ARCH_X86, unicorn.UC_MODE_32, [f"e{name}" for name in X86]),
    "x86-64": (
        unicorn.UC_ARCH_X86,
        unicorn.UC_MODE_64,
        [f"r{name}" for name in [*X86[:-1], *range(8, 16), "sp"]],
    ),
    "arm64": (unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM, [*(f"x{n}" for n in range(31)), "sp"]),
}


class Inconclusive(Exception):
    """The claim cannot be judged."""


class Fault(Inconclusive):
    """The code did not come to its end."""


def register_widths(architecture):
    """The registers that a claim may name, and the bits in each."""
    if architecture == "arm64":
        numbered = {f"{size}{n}": bits for n in range(31) for size, bits in [("x", 64), ("w", 32)]}
        return {**numbered, "sp": 64, "fp": 64, "lr": 64, "nzcv": 32}
    widths = {"eflags": 32}
    for name in X86:
        widths.update({f"e{name}": 32, name: 16})
        if name.endswith("x"):
            widths.update({f"{name[0]}l": 8, f"{name[0]}h": 8})
        if architecture == "x86-64":
            widths.update({f"r{name}": 64} if name.endswith("x") else {f"r{name}": 64, f"{name}l": 8})
    if architecture == "x86-64":
        for n in range(8, 16):
            widths.update({f"r{n}": 64, f"r{n}d": 32, f"r{n}w": 16, f"r{n}b": 8})
    return widths


def wrap(value, bits, signed=False):
    value &= (1 << bits) - 1
    return value - (1 << bits) if signed and value >> (bits - 1) else value


def exact(value):
    """JSON's numbers are exact only up to 2^53."""
    return value if abs(value) < 2**53 else str(value)


class Machine:
    """A processor with a program and a stack in its memory. Each run starts from the same state."""

    def __init__(self, program, max_steps):
        self.program, self.max_steps = program, max_steps
        self.architecture = program["architecture"]
        family, mode, self.general = ARCHITECTURES[self.architecture]
        self.is_arm = self.architecture == "arm64"
        self.word = 4 if self.architecture == "x86" else 8
        self.widths = register_widths(self.architecture)
        self.cpu = unicorn.Uc(family, mode)
        self.parts = [(int(part["address"]), base64.b64decode(part["bytes"])) for part in program["memory"]]
        self.load()
        self.trap()
        self.fresh = self.cpu.context_save()

    def load(self):
        pages = {page for at, data in self.parts for page in range(at // PAGE, (at + len(data)) // PAGE + 1)}
        access = unicorn.UC_PROT_EXEC | (unicorn.UC_PROT_READ if self.program["readable"] else 0)
        for first in sorted(page for page in pages if page - 1 not in pages):
            size = PAGE
            while first + size // PAGE in pages:
                size += PAGE
            self.cpu.mem_map(first * PAGE, size, access)
            # Code that runs off its end meets an instruction that traps.
            self.cpu.mem_write(first * PAGE, (b"\0" if self.is_arm else b"\xcc") * size)
        for at, data in self.parts:
            self.cpu.mem_write(at, data)
            self.refuse_reads_around(at, at + len(data))

        span = STACK_SIZE // PAGE + 2
        first = next(at for at in range(0x70000, 0x80000, span) if pages.isdisjoint(range(at, at + span)))
        self.stack = first * PAGE
        self.cpu.mem_map(self.stack, STACK_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        self.exits = [self.stack + STACK_SIZE + PAGE]
        self.cpu.mem_map(self.exits[0], PAGE, unicorn.UC_PROT_EXEC)
        if self.program["end"] is not None:
            self.exits.append(int(self.program["end"]))
        self.cpu.ctl_exits_enabled(True)
        self.cpu.ctl_set_exits(self.exits)
        if self.is_arm:
            self.cpu.reg_write(arm64_const.UC_ARM64_REG_CPACR_EL1, 3 << 20)  # Enables vector instructions.
        elif self.word == 8:
            self.cpu.reg_write(x86_const.UC_X86_REG_FS_BASE, self.stack)  # The stack protector reads from here.

    def refuse_reads_around(self, start, end):
        """Memory is mapped in pages, but the filling around a part is no part of the program."""

        def check(_cpu, _access, address, size, _value, _data):
            if not any(at <= address and address + size <= at + len(data) for at, data in self.parts):
                self.stop(f"read from {address:#x}, which is not loaded")

        for low, high in [(start - start % PAGE, start - 1), (max(start, end - 7), end | (PAGE - 1))]:
            if low <= high:
                self.cpu.hook_add(unicorn.UC_HOOK_MEM_READ, check, None, low, high)

    def trap(self):
        self.cpu.hook_add(unicorn.UC_HOOK_INTR, lambda _cpu, number, _data: self.stop(f"raised exception {number}"))
        if not self.is_arm:
            for instruction in [x86_const.UC_X86_INS_SYSCALL, x86_const.UC_X86_INS_SYSENTER]:
                hook = lambda _cpu, _data: self.stop("made a system call")
                self.cpu.hook_add(unicorn.UC_HOOK_INSN, hook, None, 1, 0, instruction)

    def stop(self, cause):
        self.cause = self.cause or cause
        self.cpu.emu_stop()

    def register(self, name):
        if name not in self.widths:
            raise Inconclusive(f"{self.architecture} has no register {name} that a claim may name")
        return self.constant(name)

    def constant(self, name):
        module, family = (arm64_const, "ARM64") if self.is_arm else (x86_const, "X86")
        return getattr(module, f"UC_{family}_REG_{name.upper()}")

    def read(self, name):
        return wrap(self.cpu.reg_read(self.register(name)), self.widths[name])

    def prepare(self, registers, on_stack=()):
        """Sets things up as a caller would."""
        self.cause = None
        self.cpu.context_restore(self.fresh)
        self.cpu.mem_write(self.stack, bytes(STACK_SIZE))
        words = list(on_stack) if self.is_arm else [self.exits[0], *on_stack]
        self.top = self.stack + STACK_SIZE - PAGE - (0 if self.is_arm else self.word)
        frame = b"".join(wrap(word, 8 * self.word).to_bytes(self.word, "little") for word in words)
        self.cpu.mem_write(self.top, frame)
        initial = {self.general[-1]: self.top, **({"lr": self.exits[0]} if self.is_arm else {}), **registers}
        for name, value in initial.items():
            self.cpu.reg_write(self.register(name), wrap(value, self.widths[name]))

    def run(self):
        try:
            self.cpu.emu_start(int(self.program["start"]), 0, count=self.max_steps)
        except unicorn.UcError as error:
            self.cause = self.cause or f"faulted: {error}"
        counter = self.cpu.reg_read(self.constant({"x86": "eip", "x86-64": "rip", "arm64": "pc"}[self.architecture]))
        if self.cause or counter not in self.exits:
            cause = self.cause or f"halted, or did not end within {self.max_steps} steps"
            raise Fault(f"{cause} (at {counter:#x})")

    def call(self, arguments, bits, signed):
        names = self.program["arg_registers"]
        self.prepare(dict(zip(names or [], arguments)), [] if names else arguments)
        self.run()
        if self.read(self.general[-1]) < self.top:
            raise Fault("reached its end without returning from a call or popping what it pushed")
        return wrap(self.read(self.program["result_register"] or self.general[0]), bits, signed)


def fitting(machine, registers):
    """The values of a claim's registers, as unsigned numbers."""
    for name, text in registers.items():
        machine.register(name)
        value, bits = int(text), machine.widths[name]
        if value not in (wrap(value, bits), wrap(value, bits, True)):
            raise Inconclusive(f"{value} does not fit the {bits} bits of {name}")
        yield name, wrap(value, bits)


def emulate_result(claim):
    machine = Machine(claim["program"], claim["max_steps"])
    expected = dict(fitting(machine, claim["expected"]))
    machine.prepare(dict(fitting(machine, claim["registers"])))
    before = {name: machine.read(name) for name in expected or machine.general[:-1]}
    try:
        machine.run()
    except Fault as fault:
        raise Inconclusive(f"the code {fault}")
    after = {name: machine.read(name) for name in before}
    changed = {name: value for name, value in after.items() if value != before[name]}
    shown = after if expected else changed
    return {
        "verdict": "OBSERVED" if claim["observe"] else "VERIFIED" if after == expected else "REFUTED",
        "actual": {name: exact(value) for name, value in after.items()},
        "detail": ", ".join(f"{name} is {value} ({value:#x})" for name, value in shown.items()) or "nothing changed",
        "weight": 1 if set(changed) - {"sp", "esp", "rsp"} else 0,
    }


def behavior_equiv(claim):
    bits, signed = claim["bits"], claim["signed"]
    code = Machine(claim["program"], claim["max_steps"])
    reference = Machine(claim["reference"], claim["max_steps"]) if "reference" in claim else None
    other = "reference" if reference else "expression"
    faults, results = [], set()
    for index, texts in enumerate(claim["inputs"]):
        arguments = [int(text) for text in texts]
        inputs = dict(zip(claim["names"], map(exact, arguments)))
        try:
            culprit = "code"
            result = code.call(arguments, bits, signed)
            culprit = "reference"
            wanted = reference.call(arguments, bits, signed) if reference else int(claim["expected"][index])
        except Fault as fault:
            # A difference on another input would still settle the claim.
            faults.append(f"on {json.dumps(inputs)}, the {culprit} {fault}")
            if len(faults) == MOST_FAULTS:
                break
            continue
        if result != wanted:
            is_narrow = bits == 64 and wrap(result ^ wanted, 32) == 0
            return {
                "verdict": "REFUTED",
                "actual": exact(result),
                "detail": "the results differ" + (', though not in their low half: is "bits" 32?' if is_narrow else ""),
                "counterexample": {"inputs": inputs, "code": exact(result), other: exact(wanted)},
            }
        results.add(result)
    if faults:
        raise Inconclusive(faults[0])
    actual = {"inputs": len(claim["inputs"]), "results": len(results)}
    return {"verdict": "VERIFIED", "basis": "tested", "actual": actual}


def judge(claim):
    try:
        if int(unicorn.__version__.split(".")[0]) < 2:
            raise Inconclusive("this needs Unicorn 2: upgrade it with `pip install --upgrade unicorn`")
        return {"emulate_result": emulate_result, "behavior_equiv": behavior_equiv}[claim["kind"]](claim)
    except (Inconclusive, unicorn.UcError) as error:
        return {"verdict": "INCONCLUSIVE", "detail": str(error)}


print(json.dumps({**judge(json.load(sys.stdin.buffer)), "version": unicorn.__version__}))
