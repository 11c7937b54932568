"""Seeded programs of integer arithmetic, branches, loops, arrays and calls, with no undefined behaviour."""

import random

TYPES = [
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long long",
    "unsigned long long",
]
NAMES = "abcd"


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def literal(self):
        pick = self.chance.choice
        return pick(["0", "1", "2", "7", "100", "255", "32768", "2147483647", "4294967295", "(-3)", "(-129)"]) + pick(
            ["", "", " * 1u", " * 1ll"]
        )

    def value(self, depth):
        pick = self.chance.choice
        if depth == 0:
            return pick([*NAMES, *NAMES, f"({self.literal()})", f"row[{pick(NAMES)} & 3]", "pair.low", "pair.high"])
        a, b = self.value(depth - 1), self.value(self.chance.randrange(depth))
        unsigned = pick(["unsigned", "unsigned long long"])
        return pick(
            [
                f"(({unsigned}){a} {pick('+-*')} ({unsigned}){b})",
                f"((short){a} {pick('+-*')} (signed char){b})",
                f"({a} {pick('&|^')} {b})",
                f"({a} {pick('/%')} (({b} & 127) + 1))",
                f"({a} >> ({b} & 15))",
                f"(({unsigned}){a} << ({b} & 31))",
                f"({a} {pick(['<', '<=', '==', '!=', '>', '&&', '||'])} {b})",
                f"({self.value(0)} ? {a} : {b})",
                f"({pick('~!')}{a})",
                f"(({pick(TYPES)}){a})",
                f"mix({a}, {b})",
            ]
        )

    def statement(self, depth):
        pick = self.chance.choice
        target = pick([*NAMES, f"row[{pick(NAMES)} & 3]", "pair.low", "pair.high", "*place"])
        plain = f"{target} {pick(['=', '=', '^=', '|=', '&='])} {self.value(3)};"
        if depth == 0:
            return plain
        first, second, i = self.statement(depth - 1), self.statement(depth - 1), f"i{depth}"
        return pick(
            [
                plain,
                f"if ({self.value(2)}) {{ {first} }} else {{ {second} }}",
                f"for (int {i} = 0; {i} < 2; {i}++) {{ {first} if ({self.value(1)}) {pick(['break', 'continue'])};"
                f" {second} }}",
                f"switch ({self.value(1)} & 3) {{ case 0: {first} case 2: {second} break; default: {plain} }}",
            ]
        )

    def function(self, name):
        pick = self.chance.choice
        variables = " ".join(f"{pick(TYPES)} {name} = {self.literal()};" for name in NAMES)
        return (
            f"unsigned {name}() {{\n  {variables}\n  {pick(TYPES)} row[4] = {{1, 2, 3}};\n"
            f"  struct {{ {pick(TYPES)} low; {pick(TYPES)} high; }} pair = {{5, 6}};\n"
            f"  auto *place = &{pick(NAMES)};\n  "
            + "\n  ".join(self.statement(2) for _ in range(4))
            + "\n  return mix(mix(mix(a, b), mix(c, d)), mix(pair.low, pair.high) ^ row[0] ^ row[3]);\n}\n"
        )


def random_functions(seed, count):
    """`f0` to `f<count - 1>`, which each return an unsigned."""
    writer = Writer(seed)
    mix = "unsigned mix(unsigned long long a, unsigned b) { return (a ^ a >> 32) * 31 + b; }\n"
    return mix + "".join(writer.function(f"f{number}") for number in range(count))
