"""Seeded structs of every shape that decides a layout. Each is called S, in a namespace of its own."""

import random

INTEGERS = {"unsigned char": 8, "unsigned short": 16, "unsigned": 32, "unsigned long long": 64}
SCALARS = [*INTEGERS, "bool", "long", "float", "double", "void *"]
VECTORS = [f"{element}{count}" for element in ("char", "short", "int", "float") for count in (2, 3, 4)] + ["double2"]


def member(chance, number, earlier):
    name, dice = f"m{number}", chance.random()
    if dice < 0.15:
        kind = chance.choice(list(INTEGERS))
        return f"{kind} bits{number} : {chance.randint(1, INTEGERS[kind] - 1)};"
    if dice < 0.22:
        return f"union {{ {chance.choice(SCALARS)} {name}a; {chance.choice(VECTORS)} {name}b; }} {name};"
    kind = chance.choice(earlier if earlier and dice < 0.4 else VECTORS if dice < 0.65 else SCALARS)
    bounds = "".join(f"[{chance.randint(1, 3)}]" for _ in range(chance.choice([0, 0, 0, 1, 2])))
    return f"{kind} {f'__align__({chance.choice([16, 32])}) ' * (chance.random() < 0.05)}{name}{bounds};"


def random_structs(seed, count):
    chance, text, structs = random.Random(seed), [], []
    for number in range(count):
        recent, is_union = structs[-(len(structs) % 6) :] if len(structs) % 6 else [], chance.random() < 0.1
        bases = chance.sample(recent, min(len(recent), chance.choice([0, 0, 0, 1, 2]))) if not is_union else []
        alignment = f"__align__({chance.choice([8, 16, 32, 64])}) " * (chance.random() < 0.2)
        members = " ".join(member(chance, number * 10 + n, recent) for n in range(chance.randint(1, 6)))
        body = (
            f"{'union' if is_union else 'struct'} {alignment}S{' : ' * bool(bases)}{', '.join(bases)} {{ {members} }};"
        )
        # Host and device disagree on an aligned member of a packed struct, which layout-mismatch reports.
        if chance.random() < 0.15 and "__align__" not in members:
            body = f"\n#pragma pack(push, {chance.choice([1, 2, 4])})\n{body}\n#pragma pack(pop)\n"
        text.append(f"namespace n{number} {{ {body} }}\n")
        structs += [] if is_union else [f"n{number}::S"]
    return "".join(text)
